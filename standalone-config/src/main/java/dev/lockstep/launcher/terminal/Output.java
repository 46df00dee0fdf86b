package dev.lockstep.launcher.terminal;

import dev.lockstep.core.values.Json;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that every subcommand takes, and its two forms of answer. All that is printed here is escaped. */
public class Output {
    @Option(names = "--json", description = "Answer in JSON.", order = 98)
    public boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.",
            order = 99)
    boolean help;

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    /** A line of the answer for people. */
    public void line(String text) {
        if (!json) {
            print(command.commandLine().getOut(), text);
        }
    }

    /** The answer for programs. */
    public void document(@Nullable Object value) {
        if (json) {
            print(command.commandLine().getOut(), Json.write(value));
        }
    }

    /** A part of an answer for programs that is too long to hold. */
    public void piece(String jsonText) {
        if (json) {
            command.commandLine().getOut().print(Text.escape(jsonText));
        }
    }

    public void endPieces() {
        if (json) {
            command.commandLine().getOut().println();
        }
    }

    /** Progress or advice, which stays out of a pipe. */
    public void note(String text) {
        print(command.commandLine().getErr(), text);
    }

    /** True once the reader has gone, as {@code head} does. */
    public boolean isClosed() {
        return command.commandLine().getOut().checkError();
    }

    private static void print(PrintWriter to, String text) {
        to.println(Text.escape(text));
    }
}
