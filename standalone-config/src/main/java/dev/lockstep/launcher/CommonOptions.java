package dev.lockstep.launcher;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.launcher.terminal.Output;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** What every subcommand on a data folder takes. */
final class CommonOptions extends Output {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:LOCKSTEP_DATA:-data}",
            description = "The data folder. Default: LOCKSTEP_DATA, or ./data.")
    Path data;

    /** Prints one of the two forms of an answer. */
    void answer(String text, Object value) {
        try {
            System.out.println(json ? new ObjectMapper().writeValueAsString(value) : text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
