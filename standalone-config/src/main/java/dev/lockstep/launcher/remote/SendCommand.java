package dev.lockstep.launcher.remote;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "send",
        description = {
            "Sends a message to an instance.",
            "Give one address: --instance, or --workflow with --key, or --correlation."
        },
        footer = "%nExample:%n  lockstep send shipped carrier=DHL parcels:=2 --workflow order --key A-1")
public final class SendCommand extends RemoteCommand {
    @Parameters(index = "0", paramLabel = "MESSAGE", description = "The name that a 'receive' waits for.")
    String name;

    @Parameters(index = "1..*", paramLabel = "MEMBER", description = "Of the body: " + Arguments.PAIRS)
    List<String> pairs = new ArrayList<>();

    @Option(names = "--body", paramLabel = "JSON", description = "The whole body: " + Arguments.WHOLE)
    @Nullable
    String body;

    @Option(names = "--instance", paramLabel = "ID", description = "To this instance.")
    @Nullable
    String instance;

    @Option(names = "--workflow", paramLabel = "NAME", description = "To an instance of this workflow.")
    @Nullable
    String workflow;

    @Option(names = "--key", paramLabel = "KEY", description = "To the workflow's instance with this business key.")
    @Nullable
    String key;

    @Option(
            names = "--correlation",
            paramLabel = "VALUE",
            description = "To whichever instance waits with this correlation.")
    @Nullable
    String correlation;

    @Option(names = "--id", paramLabel = "ID", description = "The message's own id, which makes it safe to send again.")
    @Nullable
    String id;

    @Override
    boolean run(Client client) throws IOException {
        Map<String, @Nullable Object> message = new LinkedHashMap<>();
        message.put("name", name);
        message.put("body", Arguments.value(body, pairs));
        message.put("instance", instance);
        message.put("workflow", workflow);
        message.put("key", key);
        message.put("correlation", correlation);
        message.put("id", id);
        Answer answer = client.post("/messages", message);
        if (answer.status() == 200) {
            InstanceText.brief(answer, output);
        } else {
            output.document(answer.members());
            output.line(
                    answer.text("instanceId").isEmpty()
                            ? "Stored. No instance has taken it yet; if none does within 24 hours, it becomes a dead letter."
                            : "Stored for " + answer.text("instanceId") + ", until a 'receive' takes it.");
        }
        return true;
    }
}
