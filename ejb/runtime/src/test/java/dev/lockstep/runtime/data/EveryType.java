package dev.lockstep.runtime.data;

import dev.lockstep.core.values.Json;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table with a column of every family of types, and a row for it. */
public final class EveryType {
    public static final String TABLE = """
            create schema "Sales Dept";
            create type "Sales Dept".mood as enum ('glad', 'sad');
            create domain cents as numeric(12, 2);
            create domain tags as text[];
            create table "Sales Dept"."Every.Type" (
              id int primary key, big bigint, "Exact Price" numeric, fee cents, ratio float8, ok boolean,
              "it's ""odd"" \\ $$ ? %s" text, code char(3), uid uuid, day date, at timestamptz, local timestamp,
              opens time, span interval, mood "Sales Dept".mood, doc jsonb, word jsonb, plain json, bytes bytea,
              labels tags, grid int[][], moods "Sales Dept".mood[], times timestamptz[], docs jsonb[], blobs bytea[],
              prices numeric[], nobody text[], nothing text, address inet)
            """;

    public static final String NAME = "Sales Dept.\"Every.Type\"";

    private EveryType() {}

    public static Map<String, Object> row(long id) {
        Instant at = Instant.parse("2030-03-31T01:30:00.123456Z");
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("id", id);
        row.put("big", Long.MIN_VALUE);
        row.put("Exact Price", new BigDecimal("12345678901234567890.000000000100"));
        row.put("fee", new BigDecimal("0.10"));
        row.put("ratio", new BigDecimal("0.1"));
        row.put("ok", false);
        row.put("it's \"odd\" \\ $$ ? %s", "x'); drop table t; -- é \uD83D\uDE00 \\ \r\n");
        row.put("code", "ab ");
        row.put("uid", "0b0e1c6e-6f0a-4c55-9d3c-0a8f6f1e2d3c");
        row.put("day", LocalDate.parse("1500-02-28"));
        row.put("at", at);
        row.put("local", at);
        row.put("opens", "09:30:00");
        row.put("span", Duration.parse("-PT100H0.25S"));
        row.put("mood", "glad");
        row.put("doc", Json.parse("{\"a\": [1, 2.50, null], \"b\": {}}"));
        row.put("word", "not json");
        row.put("plain", List.of(true));
        row.put("bytes", "AP8Q");
        row.put("labels", Arrays.asList("a,b", null, "NULL", "\"{\\}", ""));
        row.put("grid", List.of(List.of(1L, 2L), List.of(3L, 4L)));
        row.put("moods", List.of("sad", "glad"));
        row.put("times", List.of(at));
        row.put("docs", List.of(Map.of("k", "v"), List.of(1L)));
        row.put("blobs", List.of("AP8Q"));
        row.put("prices", List.of(new BigDecimal("1.50")));
        row.put("nobody", List.of());
        row.put("nothing", null);
        row.put("address", "192.0.2.1");
        return row;
    }

    public static void insert(Connection connection, Map<String, Object> row) throws SQLException {
        TableStatement.insert(Catalog.table(connection, TableName.parse(NAME)), row)
                .run(connection, 1);
    }
}
