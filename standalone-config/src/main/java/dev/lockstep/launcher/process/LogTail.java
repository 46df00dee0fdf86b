package dev.lockstep.launcher.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** What is written to a log from now on, to explain a start that fails. */
public final class LogTail {
    private static final int MAX_BYTES = 4 << 20;
    private static final int MAX_LINES = 8;
    private static final int MAX_LINE_LENGTH = 600;

    private final Path log;
    private final long start;

    public LogTail(Path log) throws IOException {
        this.log = log;
        this.start = Files.exists(log) ? Files.size(log) : 0;
    }

    /** The first lines that matter, under the log's name; empty if there are none. */
    public String excerpt(Predicate<String> matters) throws IOException {
        if (!Files.exists(log)) {
            return "";
        }
        try (var in = Files.newInputStream(log)) {
            in.skipNBytes(Files.size(log) < start ? 0 : start);
            String lines = new String(in.readNBytes(MAX_BYTES), UTF_8)
                    .lines()
                    .filter(matters)
                    .limit(MAX_LINES)
                    .map(line -> "\n  " + line.substring(0, Math.min(line.length(), MAX_LINE_LENGTH)))
                    .collect(joining());
            return lines.isEmpty() ? "" : "\nFrom " + log + ":" + lines;
        }
    }
}
