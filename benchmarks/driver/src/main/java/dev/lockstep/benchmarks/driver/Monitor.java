package dev.lockstep.benchmarks.driver;

import java.sql.Connection;
import java.sql.SQLException;

/** A superuser's connection, for looking at the database. Its own statements are not counted. */
public final class Monitor implements AutoCloseable {
    private final Connection connection;

    public Monitor(Connection connection) throws SQLException {
        this.connection = connection;
        execute("create extension if not exists pg_stat_statements; set pg_stat_statements.track = none");
    }

    public void execute(String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public long number(String sql, Object... parameters) throws SQLException {
        try (var statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            try (var row = statement.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }
    }

    /** Transactions that wrote, in the whole server. */
    public long commits() throws SQLException {
        return number("select pg_snapshot_xmax(pg_current_snapshot())::text::bigint");
    }

    public long walBytes() throws SQLException {
        return number("select pg_current_wal_insert_lsn() - '0/0'");
    }

    /** All tables but the business table, with their indexes and dead rows. */
    public long storedBytes() throws SQLException {
        return number("select sum(pg_total_relation_size(relid)) from pg_stat_user_tables where relname <> 'business'");
    }

    /** Calls of statements that match, apart from transaction control. Each row of a JDBC batch counts. */
    public long statements(String pattern) throws SQLException {
        return number("""
                select sum(calls) from pg_stat_statements
                where dbid = (select oid from pg_database where datname = current_database())
                  and query ~* ? and query !~* '^\\s*(begin|commit|rollback|prepare transaction)'
                """, pattern);
    }

    /** PostgreSQL's main process. The server must be on this machine. */
    public ProcessHandle postmaster() throws SQLException {
        return ProcessHandle.of(number("select pg_backend_pid()"))
                .flatMap(ProcessHandle::parent)
                .orElseThrow();
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            // The connection may go back to a pool.
            execute("reset pg_stat_statements.track");
        }
    }
}
