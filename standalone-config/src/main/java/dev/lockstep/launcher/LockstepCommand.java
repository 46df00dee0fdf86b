package dev.lockstep.launcher;

import dev.lockstep.launcher.process.Refusal;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The {@code lockstep} command. It exits with 0 on success, 1 on failure, and 2 for a wrong command line. */
@Command(
        name = "lockstep",
        description = "A durable, transactional workflow engine.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {ServeCommand.class, DbUrlCommand.class, SqlCommand.class, UserCommand.class, DoctorCommand.class
        })
public final class LockstepCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        // The JDBC driver logs the URLs that it cannot parse, with their passwords.
        LogManager.getLogManager().reset();
        System.exit(new CommandLine(new LockstepCommand())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(LockstepCommand::explain)
                .execute(args));
    }

    private static int explain(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        String message;
        if (failure instanceof AccessDeniedException denied) {
            message = "No permission to use " + denied.getFile() + ". Run the command as its owner.";
        } else if (failure instanceof NoSuchFileException missing) {
            message = "There is no file " + missing.getFile() + ".";
        } else if (failure instanceof Refusal || failure instanceof FileSystemException) {
            message = failure.getMessage();
        } else {
            throw failure;
        }
        System.err.println("lockstep: " + message);
        return 1;
    }
}
