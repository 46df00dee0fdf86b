package dev.lockstep.launcher.database;

import com.sun.security.auth.module.UnixSystem;
import dev.lockstep.launcher.process.Commands;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs initdb and pg_ctl, which refuse to run as root. */
final class PostgresPrograms {
    private static final int NOBODY = 65534;

    /** In a user namespace of its own a process is not root, though its files are still root's. */
    private static final List<String> IN_NAMESPACE = List.of("unshare", "--user");

    /** For containers that forbid namespaces. The capability lets it reach a data folder under root's home. */
    private static final List<String> AS_NOBODY = List.of(
            "setpriv",
            "--reuid=" + NOBODY,
            "--regid=" + NOBODY,
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override");

    private final Path bin;
    private final List<String> prefix;

    PostgresPrograms(Path binaries, Path cluster) throws IOException, InterruptedException {
        bin = binaries.resolve("bin");
        prefix = prefix(cluster);
    }

    List<String> command(String program, String... arguments) {
        var command = new ArrayList<>(prefix);
        command.add(bin.resolve(program).toString());
        command.addAll(List.of(arguments));
        return command;
    }

    Commands.Result run(String program, String... arguments) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(command(program, arguments)).directory(bin.toFile());
        // PGPORT and its like are meant for the user's own PostgreSQL, and our secrets are not for this one.
        builder.environment().keySet().removeIf(name -> name.startsWith("PG") || name.startsWith("LOCKSTEP_"));
        builder.environment().put("LC_ALL", "C");
        return Commands.run(builder);
    }

    private static List<String> prefix(Path cluster) throws IOException, InterruptedException {
        if (new UnixSystem().getUid() != 0) {
            return List.of();
        }
        boolean madeByNobody =
                Files.exists(cluster) && Files.getAttribute(cluster, "unix:uid").equals(NOBODY);
        if (!madeByNobody && works(IN_NAMESPACE)) {
            return IN_NAMESPACE;
        }
        if (works(AS_NOBODY)) {
            return AS_NOBODY;
        }
        throw new Refusal("PostgreSQL cannot run as root, and neither unshare nor setpriv works here."
                + " Run Lockstep as an ordinary user, or give it a database with --db-url.");
    }

    private static boolean works(List<String> prefix) throws IOException, InterruptedException {
        return Commands.run(new ProcessBuilder("/bin/sh", "-c", String.join(" ", prefix) + " true"))
                .succeeded();
    }
}
