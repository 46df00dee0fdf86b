package dev.lockstep.testkit;

import dev.lockstep.core.expressions.Expression;
import dev.lockstep.core.tables.TableOperation.Filter;
import dev.lockstep.core.tables.TableOperation.Operator;
import dev.lockstep.core.tables.TableOperation.Order;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Type;
import dev.lockstep.core.values.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code where} and {@code orderBy} on rows in memory. */
final class Filters {
    private static final Pattern LIKE_PART = Pattern.compile("(?s)\\\\(.)|.");

    private Filters() {}

    static Predicate<Map<String, @Nullable Object>> all(List<Filter> filters) {
        return row -> filters.stream().allMatch(filter -> holds(filter, row.get(filter.column())));
    }

    static Predicate<Map<String, @Nullable Object>> equalTo(Map<String, @Nullable Object> values) {
        return all(values.entrySet().stream()
                .map(member -> new Filter(member.getKey(), Operator.EQ, member.getValue()))
                .toList());
    }

    static Comparator<Map<String, @Nullable Object>> order(List<Order> orders) {
        return (a, b) -> {
            for (Order order : orders) {
                int sign = compare(a.get(order.column()), b.get(order.column()));
                if (sign != 0) {
                    return order.descending() ? -sign : sign;
                }
            }
            return 0;
        };
    }

    private static boolean holds(Filter filter, @Nullable Object cell) {
        Object value = filter.value();
        if (value == null && filter.operator() != Operator.EQ && filter.operator() != Operator.NE) {
            throw new BadValue("'" + filter.column() + "' cannot be tested with '"
                    + filter.operator().label() + "' and null.");
        }
        return switch (filter.operator()) {
            case EQ -> equal(cell, value);
            case NE -> !equal(cell, value);
            case IN -> Values.asList(value, "The value of 'in'").stream().anyMatch(item -> equal(cell, item));
            case LT -> cell != null && compare(cell, value) < 0;
            case LE -> cell != null && compare(cell, value) <= 0;
            case GT -> cell != null && compare(cell, value) > 0;
            case GE -> cell != null && compare(cell, value) >= 0;
            case LIKE ->
                cell != null
                        && like(Values.text(value)).matcher(Values.text(cell)).matches();
        };
    }

    private static boolean equal(@Nullable Object cell, @Nullable Object value) {
        return Values.equal(cell, asTypeOf(cell, value));
    }

    /** Nulls come last, as in PostgreSQL. */
    private static int compare(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        return Expression.order(asTypeOf(b, a), asTypeOf(a, b));
    }

    /** ISO text is accepted where the column holds a time. */
    private static @Nullable Object asTypeOf(@Nullable Object model, @Nullable Object value) {
        return Stream.of(Type.TIMESTAMP, Type.DATE, Type.DURATION)
                .filter(type -> type.holds(model))
                .findFirst()
                .orElse(Type.ANY)
                .coerce(value);
    }

    private static Pattern like(String pattern) {
        String regex = LIKE_PART
                .matcher(pattern)
                .results()
                .map(part -> switch (part.group()) {
                    case "%" -> ".*";
                    case "_" -> ".";
                    default -> Pattern.quote(Objects.requireNonNullElse(part.group(1), part.group()));
                })
                .collect(Collectors.joining());
        return Pattern.compile(regex, Pattern.DOTALL);
    }
}
