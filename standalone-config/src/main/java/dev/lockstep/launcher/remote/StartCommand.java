package dev.lockstep.launcher.remote;

import java.io.IOException;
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
        name = "start",
        description = "Starts an instance of a workflow.",
        footer = "%nExample:%n  lockstep start order sku=teapot quantity:=3 --key A-1 --wait")
public final class StartCommand extends RemoteCommand {
    @Parameters(index = "0", paramLabel = "WORKFLOW", description = "The workflow's name.")
    String workflow;

    @Parameters(index = "1..*", paramLabel = "INPUT", description = Arguments.PAIRS)
    List<String> pairs = new ArrayList<>();

    @Option(names = "--input", paramLabel = "JSON", description = "The whole input: " + Arguments.WHOLE)
    @Nullable
    String input;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "The business key. A repeat with equal input finds the first instance.")
    @Nullable
    String key;

    @Mixin
    WaitOptions waiting;

    @Override
    boolean run(Client client) throws IOException {
        Map<String, @Nullable Object> body = new LinkedHashMap<>();
        body.put("input", Arguments.value(input, pairs));
        body.put("key", key);
        Answer instance;
        try {
            instance = client.post("/workflows/" + Client.encode(workflow) + "/instances", body);
        } catch (Rejection e) {
            throw e.answer.status() == 422 ? new Rejection(e.answer, " Input is written " + Arguments.PAIRS) : e;
        }
        if (instance.status() == 200) {
            output.note("This key had been started already, with the same input.");
        }
        return waiting.conclude(instance, client, output);
    }
}
