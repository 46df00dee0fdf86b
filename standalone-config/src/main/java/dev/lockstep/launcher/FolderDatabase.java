package dev.lockstep.launcher;

import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.database.EmbeddedPostgres;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.Distribution;
import dev.lockstep.launcher.folder.LastServed;
import dev.lockstep.launcher.process.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Reaches a data folder's database. An embedded one that is stopped is started for the moment. */
final class FolderDatabase {
    interface Work {
        void on(Database database) throws SQLException, IOException;
    }

    private FolderDatabase() {}

    static void use(Path data, Work work) throws IOException, InterruptedException {
        var served = LastServed.read(new DataFolder(data));
        var folder = DataFolder.open(data);
        Optional<Closeable> unserved = served.embedded() ? folder.lock(Duration.ZERO) : Optional.empty();
        if (unserved.isEmpty()) {
            run(work, served.database());
            return;
        }
        Closeable lock = unserved.get();
        try (lock) {
            int port = URI.create(served.database().url().substring("jdbc:".length()))
                    .getPort();
            var postgres = new EmbeddedPostgres(Distribution.current().postgres(), folder, port, Map.of());
            try {
                postgres.start();
                run(work, postgres.database());
            } finally {
                postgres.stop();
            }
        }
    }

    private static void run(Work work, Database database) throws IOException {
        try {
            work.on(database);
        } catch (SQLException e) {
            throw new Refusal(String.valueOf(e.getMessage()), e);
        }
    }
}
