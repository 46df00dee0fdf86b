package dev.lockstep.runtime.rows;

import dev.lockstep.runtime.data.Connections;
import dev.lockstep.runtime.data.Datasources;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.StorageFailure;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The engine's record of what it has installed, and the way to the databases where that is. */
@ApplicationScoped
class Watches {
    @Inject
    Database database;

    @Inject
    Datasources datasources;

    /** Those whose datasource this node has. */
    List<Watch> reachable() {
        return database.list("select * from lockstep.watch", Watches::read).stream()
                .filter(watch -> datasources.has(watch.datasource()))
                .toList();
    }

    List<Watch> live(String workflow) {
        return database.list("select * from lockstep.watch where workflow = ? and live", Watches::read, workflow);
    }

    @Nullable
    Watch find(UUID id) {
        return database.first("select * from lockstep.watch where id = ?", Watches::read, id);
    }

    void add(Watch watch) {
        database.update(
                """
                insert into lockstep.watch (id, workflow, version, trigger, datasource, recording, live)
                values (?, ?, ?, ?, ?, ?, true)
                """,
                watch.id(),
                watch.workflow(),
                watch.version(),
                watch.trigger(),
                watch.datasource(),
                watch.recording().toJson());
    }

    void handOver(Watch watch, int version) {
        database.update("update lockstep.watch set version = ? where id = ?", version, watch.id());
    }

    void retire(Watch watch) {
        database.update("update lockstep.watch set live = false where id = ?", watch.id());
    }

    void delete(Watch watch) {
        database.update("delete from lockstep.watch where id = ?", watch.id());
    }

    /** Works in the container's transaction, if there is one. */
    <T extends @Nullable Object> T in(@Nullable String datasource, Connections.Work<T> work) {
        try (Connection connection = datasources.named(datasource).getConnection()) {
            return work.on(connection);
        } catch (SQLException e) {
            throw new StorageFailure(e);
        }
    }

    private static Watch read(ResultSet row) throws SQLException {
        return new Watch(
                row.getObject("id", UUID.class),
                row.getString("workflow"),
                row.getInt("version"),
                row.getString("trigger"),
                row.getString("datasource"),
                Recording.fromJson(row.getString("recording")),
                row.getBoolean("live"));
    }
}
