package dev.lockstep.launcher.authoring;

import dev.lockstep.core.language.Problem;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The files that a command line names, and places in them. */
public final class Sources {
    private Sources() {}

    /** A file stands for itself, and a folder for the wanted YAML files at any depth, hidden ones aside. */
    public static List<Path> find(List<Path> named, Predicate<Path> wanted, String what) throws IOException {
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : named) {
            if (!Files.exists(path)) {
                throw new NoSuchFileException(path.toString());
            }
            List<Path> found = Files.isDirectory(path)
                    ? within(path).stream().filter(wanted).toList()
                    : List.of(path);
            if (found.isEmpty()) {
                throw new Refusal("There are no " + what + " in " + path + ".");
            }
            files.addAll(found);
        }
        return List.copyOf(files);
    }

    /** In the form that editors and build servers link to the place. */
    public static String line(Path file, Problem problem) {
        return file + ":" + problem;
    }

    public static Map<String, Object> document(Path file, Problem problem) {
        return new TreeMap<>(Map.of(
                "file",
                file.toString(),
                "line",
                problem.line(),
                "column",
                problem.column(),
                "message",
                problem.message()));
    }

    private static List<Path> within(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        try (var entries = Files.list(folder)) {
            for (Path entry : entries.sorted().toList()) {
                if (Files.isHidden(entry)) {
                    continue;
                }
                if (Files.isDirectory(entry) && !Files.isSymbolicLink(entry)) {
                    files.addAll(within(entry));
                } else if (Files.isRegularFile(entry) && entry.toString().matches("(?si).*\\.ya?ml")) {
                    files.add(entry);
                }
            }
        }
        return files;
    }
}
