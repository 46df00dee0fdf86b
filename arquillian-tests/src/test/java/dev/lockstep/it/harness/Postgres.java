package dev.lockstep.it.harness;

import dev.lockstep.launcher.database.EmbeddedPostgres;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.Distribution;
import dev.lockstep.launcher.folder.PrivateFiles;
import java.util.Map;

/** A real PostgreSQL server that Lockstep does not run. It is started when made. */
public final class Postgres implements AutoCloseable {
    /** It has what WildFly's expressions and property lists might mangle. */
    public static final String PASSWORD = "outside pa$$;w\\rd=é-${user.name}";

    private final EmbeddedPostgres server;

    public Postgres(String name, Map<String, String> settings) {
        server = Unchecked.get(() -> {
            var folder = DataFolder.open(Scratch.folder(name));
            PrivateFiles.write(folder.postgresPassword(), PASSWORD);
            return new EmbeddedPostgres(
                    Distribution.current().postgres(), folder, Scratch.ports().database(), settings);
        });
        start();
    }

    public String url() {
        return Unchecked.get(server::database).url();
    }

    public Db db() {
        return new Db(() -> Unchecked.get(server::database));
    }

    /** Does nothing if it is running. */
    public void start() {
        if (Unchecked.get(server::postmaster).isEmpty()) {
            Unchecked.run(server::start);
        }
    }

    /** Like kill -9 of all its processes. */
    public void kill() {
        Unchecked.run(server::killLeftovers);
    }

    @Override
    public void close() {
        Unchecked.run(server::stop);
    }
}
