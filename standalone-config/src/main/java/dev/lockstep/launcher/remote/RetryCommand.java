package dev.lockstep.launcher.remote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "retry",
        description = "Runs the failed step of a faulted instance again.",
        footer = "%nExample:%n  lockstep retry 01b8c4a2-7f30-7c11-9e52-6d0a41f3b7c8 quantity:=2 --wait")
public final class RetryCommand extends RemoteCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The instance.")
    String id;

    @Parameters(index = "1..*", paramLabel = "VARIABLE", description = "To set first: " + Arguments.PAIRS)
    List<String> pairs = new ArrayList<>();

    @Option(names = "--skip", description = "Passes over the failed step instead.")
    boolean skip;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the history.")
    @Nullable
    String reason;

    @Mixin
    WaitOptions waiting;

    @Override
    boolean run(Client client) {
        Map<String, @Nullable Object> body = new LinkedHashMap<>();
        body.put("set", Arguments.members(pairs));
        body.put("skip", skip);
        body.put("reason", reason);
        return waiting.conclude(client.post(Client.instance(id) + "/retry", body), client, output);
    }
}
