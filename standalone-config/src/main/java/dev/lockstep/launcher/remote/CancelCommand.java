package dev.lockstep.launcher.remote;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cancel",
        description = "Cancels an instance, which cleans up and undoes what it did.",
        footer = "%nExample:%n  lockstep cancel 01b8c4a2-7f30-7c11-9e52-6d0a41f3b7c8 --reason 'Ordered twice'")
public final class CancelCommand extends RemoteCommand {
    @Parameters(paramLabel = "ID", description = "The instance.")
    String id;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the history.")
    @Nullable
    String reason;

    @Override
    boolean run(Client client) {
        Answer answer =
                client.post(Client.instance(id) + "/cancel", reason == null ? Map.of() : Map.of("reason", reason));
        if (answer.status() == 202) {
            output.document(answer.members());
            output.line("Recorded. The instance is busy, and is cancelled after this turn.");
            return true;
        }
        InstanceText.brief(answer, output);
        // An undo has failed.
        return !answer.text("status").equals("faulted");
    }
}
