package dev.lockstep.launcher.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a command if the launcher is killed, so that no server lives on with nobody to stop it. It is a shell that
 * reads from the launcher: the pipe closes when the launcher dies, however it dies.
 */
public final class Tether {
    private static final String SCRIPT = "trap '' INT HUP TERM; read -r released || \"$@\"";

    private final Process shell;

    public Tether(List<String> onDeath) throws IOException {
        var command = new ArrayList<>(List.of("/bin/sh", "-c", SCRIPT, "lockstep-tether"));
        command.addAll(onDeath);
        shell = new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    public void release() {
        // Through its handle, as Process.destroyForcibly would also close the pipe.
        shell.toHandle().destroyForcibly();
    }
}
