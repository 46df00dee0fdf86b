package dev.lockstep.launcher.authoring;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Problem;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.language.YamlFile;
import dev.lockstep.launcher.terminal.Output;
import dev.lockstep.launcher.terminal.Text;
import dev.lockstep.testkit.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "validate",
        description = {
            "Checks definitions and scenarios, with no server.",
            "Tables, datasources, endpoints and child workflows are a server's: `lockstep deploy --dry-run` checks those too."
        },
        footer = "%nExample:%n  lockstep validate order.yaml workflows/")
public final class ValidateCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file, or a folder of .yaml and .yml files.")
    List<Path> paths;

    @Mixin
    Output output;

    @Override
    public Integer call() throws IOException {
        List<Path> files = Sources.find(paths, file -> true, ".yaml or .yml files");
        List<Object> problems = new ArrayList<>();
        for (Path file : files) {
            for (Problem problem : check(file)) {
                output.line(Sources.line(file, problem));
                problems.add(Sources.document(file, problem));
            }
        }
        output.line((problems.isEmpty() ? "No problems" : Text.count(problems.size(), "problem")) + " in "
                + Text.count(files.size(), "file") + ".");
        output.document(new TreeMap<>(Map.of("ok", problems.isEmpty(), "files", files.size(), "problems", problems)));
        return problems.isEmpty() ? 0 : 1;
    }

    private static List<Problem> check(Path file) throws IOException {
        try {
            if (Scenario.isFileOfScenarios(file)) {
                Scenario.read(file);
            } else {
                Definition.parse(YamlFile.text(file), Surroundings.ANY);
            }
            return List.of();
        } catch (BadDefinition e) {
            return e.problems();
        }
    }
}
