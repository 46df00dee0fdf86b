package dev.lockstep.runtime.data;

/** The families of PostgreSQL types that are read and written alike. */
public enum Kind {
    BOOL,
    INT,
    DECIMAL,
    DATE,
    TIMESTAMP,
    /** A timestamp without time zone, which is taken to be in UTC. */
    LOCAL_TIMESTAMP,
    INTERVAL,
    JSON,
    BYTES,
    /** Every other type, in PostgreSQL's own text for it. */
    TEXT;

    /** @param name as in {@code pg_type}, or the driver's word for an integer column with a sequence */
    static Kind of(String name) {
        return switch (name) {
            case "bool" -> BOOL;
            case "int2", "int4", "int8", "smallserial", "serial", "bigserial" -> INT;
            case "numeric", "float4", "float8" -> DECIMAL;
            case "date" -> DATE;
            case "timestamptz" -> TIMESTAMP;
            case "timestamp" -> LOCAL_TIMESTAMP;
            case "interval" -> INTERVAL;
            case "json", "jsonb" -> JSON;
            case "bytea" -> BYTES;
            default -> TEXT;
        };
    }
}
