package dev.lockstep.benchmarks.workloads;

import static java.util.stream.Collectors.joining;

import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.server.Server;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Copies of an instance that really ran, each with its own id, key, labels and history. The ids of all sets of copies
 * are spread over the same past day, so the sets are interleaved in every list.
 *
 * @param fate the input that decides where the original stops
 */
record Clones(String fate, String original, int count) {

    static Clones of(Server server, String fate, int count) throws IOException {
        try (var rest = server.rest()) {
            var input = Map.of("fate", fate, "region", "north", "customer", fate);
            return new Clones(fate, rest.start("scale", fate, input).path("id").asText(), count);
        }
    }

    /** The oldest tenth of those that have ended have a further label and a parent, so a search must find them far down. */
    void store(Server server, Instant now) throws IOException, SQLException {
        String early = fate.equals("end") ? "n <= " + count / 10 : "false";
        String key = "'%s-' || n".formatted(fate);
        String labels = """
                array['region:' || (array['north', 'east', 'south', 'west'])[n %% 4 + 1], 'customer:%s-' || n]
                || case when %s then array['origin:import'] end""".formatted(fate, early);
        String numbers = """
                (select n, (lpad(to_hex(%d + n * 86400000::bigint / %d), 12, '0') || '70008%s' || lpad(to_hex(n), 8, '0'))::uuid as copy
                 from generate_series(1, %d) n) numbers""".formatted(now.toEpochMilli() - 90_000_000, count, original.substring(29), count);
        try (var database = server.monitor()) {
            copy(
                    server,
                    database,
                    "instance",
                    "id",
                    numbers,
                    Map.of(
                            "key",
                            key,
                            "labels",
                            labels,
                            "due_at",
                            "due_at + n * interval '1 second'",
                            "parent_id",
                            "case when %s then id end".formatted(early)));
            copy(server, database, "history", "instance_id", numbers, Map.of());
            copy(server, database, "business_key", "instance_id", numbers, Map.of("key", key));
            database.execute(
                    "insert into lockstep.label (instance_id, label, workflow) select copy, unnest(%s), 'scale' from %s"
                            .formatted(labels, numbers));
        }
    }

    /** Whatever columns the table has are copied, but for the id and the changed ones. */
    private void copy(
            Server server, Monitor database, String table, String id, String numbers, Map<String, String> changed)
            throws IOException, SQLException {
        List<String> columns = new ArrayList<>();
        try (var connection = server.connect();
                var rows = connection.getMetaData().getColumns(null, "lockstep", table, null)) {
            while (rows.next()) {
                columns.add(rows.getString("COLUMN_NAME"));
            }
        }
        database.execute("""
                with original as materialized (select * from lockstep.%1$s where %2$s = '%3$s')
                insert into lockstep.%1$s select %4$s from original, %5$s
                """.formatted(
                        table,
                        id,
                        original,
                        columns.stream()
                                .map(column -> column.equals(id) ? "copy" : changed.getOrDefault(column, column))
                                .collect(joining(", ")),
                        numbers));
    }
}
