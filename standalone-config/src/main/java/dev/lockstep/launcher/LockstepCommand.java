package dev.lockstep.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.launcher.authoring.TestCommand;
import dev.lockstep.launcher.authoring.ValidateCommand;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.launcher.remote.CancelCommand;
import dev.lockstep.launcher.remote.DeployCommand;
import dev.lockstep.launcher.remote.DoctorCommand;
import dev.lockstep.launcher.remote.HistoryCommand;
import dev.lockstep.launcher.remote.ListCommand;
import dev.lockstep.launcher.remote.Rejection;
import dev.lockstep.launcher.remote.RetryCommand;
import dev.lockstep.launcher.remote.SendCommand;
import dev.lockstep.launcher.remote.ShowCommand;
import dev.lockstep.launcher.remote.StartCommand;
import dev.lockstep.launcher.terminal.Text;
import dev.lockstep.launcher.terminal.Variables;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The {@code lockstep} command. It exits with 0 on success, 1 on failure, and 2 for a wrong command line. */
@Command(
        name = "lockstep",
        description = "A durable, transactional workflow engine.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%n`lockstep COMMAND --help` says more.")
public final class LockstepCommand implements Variables {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            ServeCommand.class,
            ValidateCommand.class,
            TestCommand.class,
            DeployCommand.class,
            StartCommand.class,
            SendCommand.class,
            ListCommand.class,
            ShowCommand.class,
            HistoryCommand.class,
            RetryCommand.class,
            CancelCommand.class,
            DoctorCommand.class,
            DbUrlCommand.class,
            SqlCommand.class,
            UserCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final Map<String, String> environment;

    public LockstepCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    public static void main(String[] args) {
        // The JDBC driver logs the URLs that it cannot parse, with their passwords.
        LogManager.getLogManager().reset();
        // Not System.out, which would hide that a pipe's reader has gone.
        var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        System.exit(new LockstepCommand(System.getenv()).run(out, new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Gives the exit status. */
    public int run(PrintWriter out, PrintWriter err, String... args) {
        var line = new CommandLine(this);
        // Reading a subcommand's options is slow, so only the help reads them all.
        SUBCOMMANDS.stream()
                .filter(type -> args.length > 0
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .findFirst()
                .<List<Class<?>>>map(List::of)
                .orElse(SUBCOMMANDS)
                .forEach(line::addSubcommand);
        return line.setExpandAtFiles(false)
                .setOut(out)
                .setErr(err)
                .setExecutionExceptionHandler(LockstepCommand::explain)
                .execute(args);
    }

    @Override
    public @Nullable String variable(String name) {
        String value = environment.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    private static int explain(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        String message;
        if (failure instanceof AccessDeniedException denied) {
            message = "No permission to use " + Text.escape(String.valueOf(denied.getFile()))
                    + ". Run the command as its owner.";
        } else if (failure instanceof NoSuchFileException missing) {
            message = "There is no file " + Text.escape(String.valueOf(missing.getFile())) + ".";
        } else if (failure instanceof Rejection || failure instanceof BadValue) {
            message = Text.escape(String.valueOf(failure.getMessage()));
        } else if (failure instanceof Refusal || failure instanceof FileSystemException) {
            message = failure.getMessage();
        } else {
            throw failure;
        }
        if (failure instanceof Rejection rejection && command.getParseResult().hasMatchedOption("--json")) {
            command.getOut().println(Text.escape(Json.write(rejection.problem())));
        }
        command.getErr().println("lockstep: " + message);
        return 1;
    }
}
