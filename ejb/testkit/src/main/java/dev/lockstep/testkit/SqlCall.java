package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.values.Json;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One run of an {@code sql} step. */
public final class SqlCall extends Call {
    private final Effect.Sql effect;

    SqlCall(Row row, Instant at, Effect.Sql effect) {
        super(row, at);
        this.effect = effect;
    }

    /** Null for the engine's own database. */
    public @Nullable String datasource() {
        return effect.datasource();
    }

    /** With a {@code ?} in place of each parameter. */
    public String statement() {
        return effect.statement();
    }

    /** One for each {@code ?}. */
    public List<@Nullable Object> values() {
        return effect.values();
    }

    /** Whether the statement has this text in it, ignoring case and spacing. */
    public boolean contains(String fragment) {
        return plain(statement()).contains(plain(fragment));
    }

    private static String plain(String sql) {
        return sql.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return statement() + " " + Json.write(values());
    }
}
