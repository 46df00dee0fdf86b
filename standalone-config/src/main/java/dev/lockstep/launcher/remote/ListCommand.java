package dev.lockstep.launcher.remote;

import dev.lockstep.launcher.process.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "list",
        description = "Lists instances, newest first.",
        footer = "%nExample:%n  lockstep list order --status faulted --error payment --all")
public final class ListCommand extends RemoteCommand {
    private static final List<String> HEADINGS =
            List.of("ID", "WORKFLOW", "VERSION", "KEY", "STATUS", "STARTED", "AT", "ERROR");

    @Parameters(arity = "0..1", paramLabel = "WORKFLOW", description = "Only those of this workflow.")
    @Nullable
    String workflow;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "running, waiting, suspended, faulted, completed, cancelled or terminated.")
    @Nullable
    String status;

    @Option(names = "--version", paramLabel = "N", description = "On this version.")
    @Nullable
    String version;

    @Option(names = "--key", paramLabel = "KEY", description = "With this business key.")
    @Nullable
    String key;

    @Option(names = "--label", paramLabel = "NAME:VALUE", description = "With this label. Repeatable.")
    List<String> labels = new ArrayList<>();

    @Option(names = "--error", paramLabel = "TYPE", description = "With an error of this type, or one beneath it.")
    @Nullable
    String error;

    @Option(names = "--step", paramLabel = "STEP", description = "Standing at this step.")
    @Nullable
    String step;

    @Option(names = "--parent", paramLabel = "ID", description = "The children of this instance.")
    @Nullable
    String parent;

    @Option(names = "--limit", paramLabel = "N", description = "At most this many. Default: 50.")
    long limit = 50;

    @Option(names = "--all", description = "All of them, however many.")
    boolean all;

    @Option(names = "--after", paramLabel = "CURSOR", description = "Goes on where an earlier list ended.")
    @Nullable
    String after;

    @Override
    boolean run(Client client) {
        var path = new StringBuilder("/instances?");
        filter(path, "workflow", workflow);
        filter(path, "status", status);
        filter(path, "version", version);
        filter(path, "key", key);
        filter(path, "error", error);
        filter(path, "step", step);
        filter(path, "parent", parent);
        labels.forEach(label -> filter(path, "label", label));
        new Pages(client, output, HEADINGS, ListCommand::cells).print(path.toString(), all ? Pages.ALL : limit, after);
        return true;
    }

    /** The server takes an empty filter for none, and a script's unset variable would then list everything. */
    private static void filter(StringBuilder path, String name, @Nullable String value) {
        if (value != null && value.isBlank()) {
            throw new Refusal("The " + name + " to look for is empty. Give one, or leave it out.");
        }
        if (value != null) {
            path.append(name).append('=').append(Client.encode(value)).append('&');
        }
    }

    private static List<String> cells(Answer instance) {
        return List.of(
                instance.text("id"),
                instance.text("workflow"),
                instance.text("version"),
                instance.text("key"),
                instance.text("status"),
                InstanceText.time(instance.text("startedAt")),
                InstanceText.steps(instance),
                instance.object("error").text("type"));
    }
}
