package dev.lockstep.runtime.rows;

import dev.lockstep.core.values.Limits;
import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The schema {@code lockstep_rows} of a database with watched tables: installs watches, and gives out their events. */
record WatchedDatabase(Connection connection) {

    /** The table swings between empty and huge, faster than statistics follow, so the planner is given no choice. */
    private static final String BY_INDEX =
            "set search_path = pg_catalog, pg_temp set enable_seqscan = off set enable_bitmapscan = off set jit = off";

    private static final String SCHEMA = """
            create table lockstep_rows.event (
              watch uuid not null,
              at timestamptz not null default clock_timestamp(),
              cells text[] not null,
              old_cells text[],
              problem text,
              bytes int not null
            ) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = off);
            -- Without this, a publication of all tables would forbid deleting from it.
            alter table lockstep_rows.event replica identity full;
            create index on lockstep_rows.event (watch, at);

            create function lockstep_rows.pending(watches uuid[]) returns setof uuid language plpgsql stable %1$s as $$
            begin
              return query select w from unnest(watches) w,
                lateral (select from lockstep_rows.event e where e.watch = w limit 1) one;
            end $$;

            create function lockstep_rows.take(wanted uuid, most int, most_bytes int)
            returns setof lockstep_rows.event language plpgsql %1$s as $$
            begin
              return query
              with oldest as (
                select ctid as place, at, bytes from lockstep_rows.event
                where watch = wanted order by at limit most for update skip locked),
              sized as (
                select place, sum(bytes) over (order by at rows unbounded preceding) - bytes as ahead from oldest),
              taken as (
                delete from lockstep_rows.event
                where ctid = any(array(select place from sized where ahead < most_bytes)) returning *)
              select * from taken order by at;
            end $$
            """.formatted(BY_INDEX);

    private static final String MISSING_GRANT = """
            select case
              when n.oid is null and not has_database_privilege(current_database(), 'CREATE')
                then format('GRANT CREATE ON DATABASE %I TO %I;', current_database(), current_user)
              when not (has_schema_privilege(n.oid, 'USAGE') and has_schema_privilege(n.oid, 'CREATE'))
                then format('GRANT USAGE, CREATE ON SCHEMA lockstep_rows TO %I;', current_user)
              when not pg_has_role(c.relowner, 'USAGE')
                then format('GRANT %s TO %I;', c.relowner::regrole, current_user)
              end
            from (values (1)) one
            left join pg_namespace n on n.nspname = 'lockstep_rows'
            left join pg_class c on c.relnamespace = n.oid and c.relname = 'event'
            """;

    /** The statement that must be run before a watch can be installed here, if any. */
    @Nullable
    String missingGrant() throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(MISSING_GRANT);
                ResultSet grant = statement.executeQuery()) {
            return grant.next() ? grant.getString(1) : null;
        }
    }

    /**
     * Waits for the table's present writers, and keeps new ones out until the commit. So each row is either there to be
     * seen by {@link #recordExisting}, or written under the trigger.
     */
    void install(TriggerSql trigger, String workflow) throws SQLException {
        if (!hasEventTable()) {
            makeSchema();
        }
        execute(trigger.install(workflow));
    }

    private void makeSchema() throws SQLException {
        // Another workflow's deployment may be making it now.
        execute("select pg_advisory_xact_lock(hashtextextended('lockstep:lockstep_rows', 0))");
        // An administrator may have made the schema, so as not to grant the right to make one.
        if (!holds("select exists(select from pg_namespace where nspname = 'lockstep_rows')")) {
            execute("create schema lockstep_rows");
        }
        if (!hasEventTable()) {
            execute(SCHEMA);
        }
    }

    void recordExisting(TriggerSql trigger, boolean partitioned) throws SQLException {
        execute(trigger.recordExisting(partitioned));
    }

    /** Whether the trigger is on the table that now has its table's name. */
    boolean isInstalled(TriggerSql trigger) throws SQLException {
        return holds(
                """
                select exists(select from pg_trigger t join pg_class c on c.oid = t.tgrelid
                              join pg_namespace n on n.oid = c.relnamespace
                              where t.tgname = ? and n.nspname = ? and c.relname = ?)""",
                trigger.name(),
                trigger.recording().table().schema(),
                trigger.recording().table().name());
    }

    /** Stops the recording. Yields whether the trigger is gone too: a busy table keeps it, idle, for another try. */
    boolean remove(TriggerSql trigger) throws SQLException {
        String exists = "select exists(select from pg_proc where proname = ?)";
        if (!holds(exists, trigger.name())) {
            return true;
        }
        execute(trigger.remove());
        return !holds(exists, trigger.name());
    }

    boolean hasEventTable() throws SQLException {
        return holds("select exists(select from pg_tables where schemaname = 'lockstep_rows' and tablename = 'event')");
    }

    /** Those of the watches that have events. */
    List<UUID> pending(Collection<UUID> watches) throws SQLException {
        List<UUID> pending = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement("select lockstep_rows.pending(?)")) {
            statement.setArray(1, connection.createArrayOf("uuid", watches.toArray()));
            try (ResultSet found = statement.executeQuery()) {
                while (found.next()) {
                    pending.add(found.getObject(1, UUID.class));
                }
            }
        }
        return pending;
    }

    /** Deletes the oldest events that no other transaction has taken. A rollback puts them back. */
    List<RowEvent> take(UUID watch, int most) throws SQLException {
        List<RowEvent> events = new ArrayList<>();
        try (PreparedStatement statement =
                connection.prepareStatement("select at, cells, old_cells, problem from lockstep_rows.take(?, ?, ?)")) {
            statement.setObject(1, watch);
            statement.setInt(2, most);
            statement.setInt(3, Limits.VALUE_SIZE / 4);
            try (ResultSet taken = statement.executeQuery()) {
                while (taken.next()) {
                    Array old = taken.getArray(3);
                    events.add(new RowEvent(
                            taken.getObject(1, OffsetDateTime.class).toInstant(),
                            texts(taken.getArray(2)),
                            old == null ? null : texts(old),
                            taken.getString(4)));
                }
            }
        }
        return events;
    }

    private static List<@Nullable String> texts(Array array) throws SQLException {
        return Arrays.asList((String[]) array.getArray());
    }

    private void execute(String statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(statements);
        }
    }

    private boolean holds(String question, String... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(question)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            try (ResultSet answer = statement.executeQuery()) {
                return answer.next() && answer.getBoolean(1);
            }
        }
    }
}
