package dev.lockstep.launcher.remote;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "show",
        description = "Shows an instance: where it stands, its variables, and its output or error.",
        footer = "%nExample:%n  lockstep show 01b8c4a2-7f30-7c11-9e52-6d0a41f3b7c8 --json")
public final class ShowCommand extends RemoteCommand {
    @Parameters(paramLabel = "ID", description = "The instance.")
    String id;

    @Mixin
    WaitOptions waiting;

    @Override
    boolean run(Client client) {
        Answer instance = waiting.follow(client.get(Client.instance(id)), client, output);
        InstanceText.whole(instance, output);
        return !waiting.isAsked() || WaitOptions.isCompleted(instance);
    }
}
