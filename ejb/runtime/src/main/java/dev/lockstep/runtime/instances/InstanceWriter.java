package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.RowsStatement;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves a round's instances and their new history in one statement. Most rounds have one, which needs a cheaper one. */
@ApplicationScoped
public class InstanceWriter {

    private record Column(String name, RowsStatement.Type type, Function<Instance, @Nullable Object> value) {}

    private static final List<Column> FIXED = List.of(
            new Column("id", RowsStatement.Type.ID, row -> row.id),
            new Column("parent_id", RowsStatement.Type.ID, row -> row.parentId),
            new Column("started_at", RowsStatement.Type.TIME, row -> row.startedAt),
            new Column("depth", RowsStatement.Type.SMALLINT, row -> row.depth),
            new Column("workflow", RowsStatement.Type.TEXT, row -> row.workflow),
            new Column("key", RowsStatement.Type.TEXT, row -> row.key),
            new Column("started_by", RowsStatement.Type.TEXT, row -> row.startedBy));

    private static final List<Column> CHANGING = List.of(
            new Column("revision", RowsStatement.Type.BIGINT, row -> row.revision),
            new Column("moved_at", RowsStatement.Type.BIGINT, row -> row.movedAt),
            new Column("history_size", RowsStatement.Type.BIGINT, row -> row.historySize),
            new Column("ended_at", RowsStatement.Type.TIME, row -> row.endedAt),
            new Column("due_at", RowsStatement.Type.TIME, row -> row.dueAt),
            new Column("purge_at", RowsStatement.Type.TIME, row -> row.purgeAt),
            new Column("version", RowsStatement.Type.INTEGER, row -> row.version),
            new Column("unread", RowsStatement.Type.INTEGER, row -> row.unread),
            new Column("careful", RowsStatement.Type.SMALLINT, row -> row.careful),
            new Column("setbacks", RowsStatement.Type.SMALLINT, row -> row.setbacks),
            new Column("awaited", RowsStatement.Type.BOOLEAN, row -> row.awaited),
            new Column("status", RowsStatement.Type.TEXT, row -> row.status),
            new Column("setback", RowsStatement.Type.TEXT, row -> row.setback),
            new Column("error_type", RowsStatement.Type.TEXT, row -> row.errorType),
            new Column("error", RowsStatement.Type.BYTES, row -> row.error),
            new Column("steps", RowsStatement.Type.TEXTS, row -> row.steps),
            new Column("place", RowsStatement.Type.BIGINT, row -> Cohort.place(row.steps, row.errorType)),
            new Column("labels", RowsStatement.Type.TEXTS, row -> row.labels),
            new Column("state", RowsStatement.Type.BYTES, row -> row.state));

    private static final List<Column> ALL =
            Stream.concat(FIXED.stream(), CHANGING.stream()).toList();

    private static final String INSERT_ONE = """
            with saved as (insert into lockstep.instance (%s) values (%s) returning id, history_size)
            insert into lockstep.history (instance_id, last_seq, round_id, entries)
            select id, history_size, ?, ? from saved
            """.formatted(each(ALL, "%s"), each(ALL, "?"));

    private static final String UPDATE_ONE = """
            with saved as (update lockstep.instance set %s where id = ? and revision = ? returning id, history_size)
            insert into lockstep.history (instance_id, last_seq, round_id, entries)
            select id, history_size, ?, ? from saved
            """.formatted(each(CHANGING, "%s = ?"));

    /** New and changed instances alike. It needs no plan for finding rows, so none can go stale as the table grows. */
    private static final RowsStatement SAVE_ALL = new RowsStatement(
            """
            with given (%1$s, round_id, entries) as (%%s),
            recorded as (
                insert into lockstep.history (instance_id, last_seq, round_id, entries)
                select id, history_size, round_id, entries from given where entries is not null)
            insert into lockstep.instance as stored (%1$s) select %1$s from given
            on conflict (id) do update set %2$s where stored.revision = excluded.revision - 1
            returning true
            """.formatted(each(ALL, "%s"), each(CHANGING, "%1$s = excluded.%1$s")),
            Stream.concat(
                            ALL.stream().map(Column::type),
                            Stream.of(RowsStatement.Type.BIGINT, RowsStatement.Type.BYTES))
                    .toList());

    @Inject
    Database database;

    /** The instances must be new or locked. Yields false if one has been changed since it was read. */
    public boolean save(List<Journal> changes, long roundId) {
        changes.forEach(change -> change.instance.revision++);
        if (changes.size() == 1 && !changes.get(0).entries.isEmpty()) {
            return saveOne(changes.get(0), roundId);
        }
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Journal change : changes) {
            List<@Nullable Object> values = new ArrayList<>(ALL.size() + 2);
            ALL.forEach(column -> values.add(column.value().apply(change.instance)));
            values.add(roundId);
            values.add(change.entries.isEmpty() ? null : Entry.encode(change.entries));
            rows.add(values.toArray());
        }
        return SAVE_ALL.list(database, saved -> true, rows).size() == rows.size();
    }

    private boolean saveOne(Journal change, long roundId) {
        Instance row = change.instance;
        boolean isNew = row.revision == 1;
        List<Object> values = new ArrayList<>(ALL.size() + 2);
        for (Column column : isNew ? ALL : CHANGING) {
            values.add(column.type().bindable(column.value().apply(row)));
        }
        if (!isNew) {
            Collections.addAll(values, row.id, row.revision - 1);
        }
        Collections.addAll(values, roundId, Entry.encode(change.entries));
        return database.update(isNew ? INSERT_ONE : UPDATE_ONE, values.toArray()) == 1;
    }

    private static String each(List<Column> columns, String form) {
        return columns.stream().map(column -> form.formatted(column.name())).collect(Collectors.joining(", "));
    }
}
