package dev.lockstep.runtime.data;

import dev.lockstep.core.values.Values;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGobject;

/**
 * How the values of one {@code sql} statement are bound, so that each acts as a literal written in its place would.
 *
 * <p>Numbers, bools and times have types of their own. Text, lists, maps and null are <em>open</em>: they take the type
 * that their place calls for, which only PostgreSQL knows. So it is asked to describe the statement first.
 *
 * @param places the type that PostgreSQL found for each parameter
 * @param untold the open parameters whose place calls for no type, as in {@code concat(:a)}
 */
record Parameters(List<ColumnType> places, BitSet untold) {
    private static final Pattern NUMBER = Pattern.compile("\\$(\\d+)");

    static Parameters describe(Connection connection, String sql, List<@Nullable Object> values) throws SQLException {
        BitSet untold = new BitSet();
        if (values.stream().noneMatch(Parameters::isOpen)) {
            return new Parameters(List.of(), untold);
        }
        try (Statement control = connection.createStatement()) {
            control.execute("savepoint lockstep_describe");
            while (true) {
                try {
                    Parameters found = new Parameters(places(connection, sql, values, untold), untold);
                    control.execute("release lockstep_describe");
                    return found;
                } catch (SQLException e) {
                    if (!learn(e, values, untold)) {
                        throw e;
                    }
                    control.execute("rollback to lockstep_describe");
                }
            }
        }
    }

    /** Whether the error showed more parameters to be untold. */
    private static boolean learn(SQLException error, List<@Nullable Object> values, BitSet untold) {
        int before = untold.cardinality();
        Matcher number = NUMBER.matcher(String.valueOf(error.getMessage()));
        if ("42P18".equals(error.getSQLState()) && number.find()) {
            untold.set(Integer.parseInt(number.group(1)) - 1);
        } else if ("42725".equals(error.getSQLState()) || "42804".equals(error.getSQLState())) {
            // A function that takes any array, such as unnest, does not say which parameter left it in doubt.
            for (int i = 0; i < values.size(); i++) {
                if (values.get(i) instanceof List || values.get(i) instanceof Map) {
                    untold.set(i);
                }
            }
        }
        return untold.cardinality() > before;
    }

    private static List<ColumnType> places(
            Connection connection, String sql, List<@Nullable Object> values, BitSet untold) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            new Parameters(List.of(), untold).bind(statement, values);
            ParameterMetaData described = statement.getParameterMetaData();
            List<ColumnType> places = new ArrayList<>();
            for (int i = 1; i <= described.getParameterCount(); i++) {
                String name = described.getParameterTypeName(i);
                int type = described.getParameterType(i);
                places.add(type == Types.DISTINCT ? Catalog.beneath(connection, name) : ColumnType.of(type, name));
            }
            return places;
        }
    }

    void bind(PreparedStatement statement, List<@Nullable Object> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            if (isOpen(value) && !untold.get(i)) {
                statement.setObject(i + 1, places.isEmpty() ? null : text(value, places.get(i)), Types.OTHER);
            } else {
                statement.setObject(i + 1, typed(value));
            }
        }
    }

    /** Text for json or for an array is what PostgreSQL would read there, as a literal is. */
    private static @Nullable String text(@Nullable Object value, ColumnType place) {
        return value instanceof String text && (place.array() || place.kind() == Kind.JSON) ? text : place.write(value);
    }

    private static Object typed(@Nullable Object value) throws SQLException {
        if (value instanceof Long whole && whole == whole.intValue()) {
            // Many functions and operators, such as round and date + int, take no bigint.
            return whole.intValue();
        }
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        if (value != null && !isOpen(value) && !(value instanceof Duration)) {
            return value;
        }
        PGobject object = new PGobject();
        String type = typeOf(value);
        object.setType(type);
        object.setValue(ColumnType.of(type.startsWith("_") ? Types.ARRAY : Types.OTHER, type)
                .write(value));
        return object;
    }

    /** The type of a value when its place calls for none. */
    static String typeOf(@Nullable Object value) {
        if (value instanceof List<?> items) {
            List<String> types = items.stream()
                    .filter(item -> item != null)
                    .map(Parameters::typeOf)
                    .distinct()
                    .sorted()
                    .toList();
            if (types.equals(List.of("int8", "numeric"))) {
                return "_numeric";
            }
            if (types.size() > 1) {
                return "_jsonb";
            }
            String element = types.isEmpty() ? "text" : types.get(0);
            return element.startsWith("_") ? element : "_" + element;
        }
        return switch (Values.typeName(value)) {
            case "bool" -> "bool";
            case "int" -> "int8";
            case "decimal" -> "numeric";
            case "timestamp" -> "timestamptz";
            case "date" -> "date";
            case "duration" -> "interval";
            case "map" -> "jsonb";
            default -> "text";
        };
    }

    private static boolean isOpen(@Nullable Object value) {
        return !(value instanceof Long
                || value instanceof BigDecimal
                || value instanceof Boolean
                || value instanceof Instant
                || value instanceof LocalDate
                || value instanceof Duration);
    }
}
