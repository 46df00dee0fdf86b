package dev.lockstep.launcher.remote;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description = "Lists what has happened to an instance, oldest first.",
        footer = "%nExample:%n  lockstep history 01b8c4a2-7f30-7c11-9e52-6d0a41f3b7c8")
public final class HistoryCommand extends RemoteCommand {
    private static final List<String> HEADINGS = List.of("AT", "TYPE", "STEP", "ACTOR", "MESSAGE");

    @Parameters(paramLabel = "ID", description = "The instance.")
    String id;

    @Option(names = "--limit", paramLabel = "N", description = "At most this many entries. Default: all.")
    long limit = Pages.ALL;

    @Option(names = "--after", paramLabel = "CURSOR", description = "Goes on where an earlier list ended.")
    @Nullable
    String after;

    @Override
    boolean run(Client client) {
        new Pages(client, output, HEADINGS, HistoryCommand::cells)
                .print(Client.instance(id) + "/history?", limit, after);
        return true;
    }

    private static List<String> cells(Answer entry) {
        return List.of(
                InstanceText.time(entry.text("at")),
                entry.text("type"),
                entry.text("step"),
                entry.text("actor"),
                entry.text("message"));
    }
}
