package dev.lockstep.it.harness;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lockstep.launcher.folder.Distribution;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the distribution's {@code lockstep} command. */
public final class Lockstep {
    private Lockstep() {}

    public record Outcome(int exit, String output) {}

    public static Outcome run(Map<String, String> environment, List<String> arguments) {
        return Unchecked.get(() -> {
            Path output = Files.createTempFile("lockstep", ".out");
            Process process = command(environment, arguments, output).start();
            try {
                if (!process.waitFor(90, SECONDS)) {
                    throw new AssertionError(arguments + " did not end:\n" + Files.readString(output));
                }
                return new Outcome(process.exitValue(), Files.readString(output).strip());
            } finally {
                process.destroy();
                Files.delete(output);
            }
        });
    }

    static ProcessBuilder command(Map<String, String> environment, List<String> arguments, Path output) {
        var command = new ArrayList<>(arguments);
        command.add(0, Distribution.current().home().resolve("bin/lockstep").toString());
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        // A developer's own variables must not point a test at a real database.
        builder.environment().keySet().removeIf(name -> name.startsWith("LOCKSTEP_"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        return builder;
    }
}
