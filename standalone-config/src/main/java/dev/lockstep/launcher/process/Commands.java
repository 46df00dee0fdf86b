package dev.lockstep.launcher.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;

/** Runs short commands. */
public final class Commands {
    private Commands() {}

    public record Result(boolean succeeded, String output) {
        public void orRefuse(String message) {
            if (!succeeded) {
                throw new Refusal(message + "\n" + output.strip());
            }
        }
    }

    public static Result run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor() == 0, output);
    }

    /** The java command of the JDK that runs the launcher. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }
}
