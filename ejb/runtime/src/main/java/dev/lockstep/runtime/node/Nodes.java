package dev.lockstep.runtime.node;

import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.storage.Page;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The nodes of the farm, as their heartbeats show them. */
@ApplicationScoped
public class Nodes {
    /** A condition on the table of nodes. */
    public static final String IS_UP =
            "(stopped_at is null and seen_at >= now() - interval '" + Node.SILENCE.toMillis() + " ms')";

    @Inject
    Database database;

    /** The latest run under each name, by name. */
    public Page<Map<String, @Nullable Object>> list(Page.Request page) {
        return page.cut(
                database.list(
                        """
                        select distinct on (name) *, %s as up from lockstep.node
                        where name > ? order by name, started_at desc limit ?
                        """.formatted(IS_UP),
                        Nodes::describe,
                        Objects.requireNonNullElse(page.after(), ""),
                        page.limit() + 1),
                node -> Objects.requireNonNull(node.get("name")));
    }

    private static Map<String, @Nullable Object> describe(ResultSet row) throws SQLException {
        String otherwise = Columns.instant(row, "stopped_at") == null ? "silent" : "stopped";
        return Document.of("name", row.getString("name"))
                .and("status", row.getBoolean("up") ? "up" : otherwise)
                .and("startedAt", Columns.instant(row, "started_at"))
                .and("seenAt", Columns.instant(row, "seen_at"))
                .toMap();
    }
}
