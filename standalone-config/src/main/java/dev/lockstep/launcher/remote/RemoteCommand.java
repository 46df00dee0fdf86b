package dev.lockstep.launcher.remote;

import dev.lockstep.launcher.terminal.Output;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A subcommand that works over REST. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class RemoteCommand implements Callable<Integer> {
    @Mixin
    ServerOptions server;

    @Mixin
    Output output;

    /** Whether it succeeded. */
    abstract boolean run(Client client) throws IOException;

    @Override
    public Integer call() throws IOException {
        return run(server.client()) ? 0 : 1;
    }
}
