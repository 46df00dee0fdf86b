package dev.lockstep.launcher;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** What every subcommand takes. */
final class CommonOptions {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:LOCKSTEP_DATA:-data}",
            description = "The data folder. Default: LOCKSTEP_DATA, or ./data.")
    Path data;

    @Option(names = "--json", description = "Answer in JSON.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** Prints one of the two forms of an answer. */
    void answer(String text, Object value) {
        try {
            System.out.println(json ? new ObjectMapper().writeValueAsString(value) : text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
