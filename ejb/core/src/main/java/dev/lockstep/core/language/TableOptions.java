package dev.lockstep.core.language;

import dev.lockstep.core.tables.TableOperation.Operator;
import dev.lockstep.core.tables.TableOperation.Order;
import dev.lockstep.core.tables.TableUse;
import dev.lockstep.core.tables.TableUse.Action;
import dev.lockstep.core.tables.TableUse.Lock;
import dev.lockstep.core.tables.TableUse.Mention;
import dev.lockstep.core.tables.TableUse.Role;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the options that name a table and its columns, and notes those names for the check against the catalog. */
public final class TableOptions {
    public static final Syntax DATASOURCE = Syntax.named("datasource")
            .optional("datasource", Shape.NAME, "The database. The default is the engine's own.");

    private static final List<String> OPERATORS =
            Stream.of(Operator.values()).map(Operator::label).toList();
    private static final Pattern DIRECTED = Pattern.compile("(?is)(.*\\S) +(asc|desc)");

    /** One test of a {@code where}. */
    public record Test(String column, Operator operator, Formula value) {}

    private final Clause clause;
    private final @Nullable String datasource;
    private final @Nullable String table;
    private final List<TableUse.Column> columns = new ArrayList<>();
    private boolean plainKey;
    private Lock lock = Lock.NONE;

    public TableOptions(Clause clause) {
        this.clause = clause;
        datasource = clause.has("datasource") ? clause.named(Reference.Kind.DATASOURCE, "datasource") : null;
        table = clause.literal(clause.syntax.name(), Settings::foreignName);
    }

    public @Nullable String datasource() {
        return datasource;
    }

    public String table() {
        return table == null ? "" : table;
    }

    /** Whether the key is a map that spells out its columns. */
    public boolean namesKey() {
        return clause.get("key") instanceof Node.Mapping;
    }

    public Formula key() {
        Node key = clause.get("key");
        clause.refuseEmpty("key", "Give the primary key's value, or a map of columns.");
        clause.refuseBareVariable("key");
        if (key instanceof Node.Mapping map) {
            map.entries()
                    .values()
                    .forEach(entry -> note(entry.key(), entry.key().text(), Role.KEY));
        } else if (key instanceof Node.Sequence) {
            clause.problem("key", "A key of several columns is a map, as in {order_id: 7, line: 2}.");
        }
        Formula formula = clause.value("key");
        plainKey = key instanceof Node.Scalar && formula instanceof Formula.Constant;
        return formula;
    }

    /** A map from columns to values. */
    public Formula row(String option, Role role) {
        Map<String, Formula> members = new LinkedHashMap<>();
        written(option).forEach((name, entry) -> {
            note(entry.key(), name, role);
            members.put(name, clause.formulas().value(entry.value()));
        });
        return bindings -> {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            members.forEach((name, member) -> values.put(name, member.evaluate(bindings)));
            return Values.mapOfValues(values);
        };
    }

    /** Only a map that is written out holds operators. One that an expression yields is a value to compare with. */
    public List<Test> where() {
        List<Test> tests = new ArrayList<>();
        written("where").forEach((column, entry) -> {
            note(entry.key(), column, Role.TESTED);
            if (entry.value() instanceof Node.Mapping map && !map.entries().isEmpty()) {
                map.entries().values().forEach(operator -> test(column, operator, tests));
            } else {
                tests.add(new Test(column, Operator.EQ, clause.formulas().value(entry.value())));
            }
        });
        return List.copyOf(tests);
    }

    private void test(String column, Node.Entry entry, List<Test> tests) {
        String word = entry.key().text();
        Formula value = clause.formulas().value(entry.value());
        if (!OPERATORS.contains(word)) {
            problem(
                    entry.key(),
                    "There is no operator " + Values.quote(word) + "." + Spelling.suggest(word, OPERATORS)
                            + " It is one of: " + String.join(", ", OPERATORS) + ".");
        } else if (word.equals("in") && value instanceof Formula.Constant known && !(known.value() instanceof List)) {
            problem(
                    entry.value(),
                    "'in' takes a list, but this is " + entry.value().describe() + ".");
        } else {
            tests.add(new Test(column, Operator.valueOf(word.toUpperCase(Locale.ROOT)), value));
        }
    }

    public List<Order> orderBy() {
        Node given = clause.get("orderBy");
        List<Order> orders = new ArrayList<>();
        for (Node item : given instanceof Node.Scalar ? List.of(given) : clause.items("orderBy")) {
            if (item instanceof Node.Scalar scalar) {
                Matcher directed = DIRECTED.matcher(scalar.text());
                boolean said = directed.matches();
                orders.add(order(item, said ? directed.group(1) : scalar.text(), said ? directed.group(2) : "asc"));
            } else if (item instanceof Node.Mapping map) {
                map.entries()
                        .forEach((column, entry) -> orders.add(order(
                                entry.key(), column, entry.value() instanceof Node.Scalar way ? way.text() : "")));
            } else {
                problem(item, "Write each column to sort by as 'name' or 'name desc'.");
            }
        }
        return List.copyOf(orders);
    }

    private Order order(Node at, String column, String direction) {
        note(at, column, Role.TESTED);
        if (!direction.equalsIgnoreCase("asc") && !direction.equalsIgnoreCase("desc")) {
            problem(at, "The direction for " + Values.quote(column) + " must be 'asc' or 'desc'.");
        }
        return new Order(column, direction.equalsIgnoreCase("desc"));
    }

    /** Whether the rows that are read are locked. */
    public boolean lock() {
        boolean inside = clause.transaction() != null;
        boolean locks = clause.flag("lock", inside);
        if (locks && !inside) {
            clause.problem(
                    "lock",
                    "A lock ends with its transaction, so here it would protect nothing."
                            + " Put this step, and those that rely on it, in a 'transaction'.");
        } else if (locks) {
            lock = clause.has("lock") ? Lock.STATED : Lock.IMPLIED;
        }
        return locks;
    }

    /** Hands in what has been read, to be checked with the rest of the definition. */
    public void use(Action action, boolean readsRows) {
        Node named = clause.get(clause.syntax.name());
        if (table != null && named != null && !"".equals(datasource)) {
            clause.reading.tableUses.add(new TableUse(
                    datasource, mention(named, table), action, List.copyOf(columns), plainKey, readsRows, lock));
        }
    }

    void note(Node at, String column, Role role) {
        if (column.contains("${")) {
            problem(at, "A column's name must be known at deployment. Write it out, without ${ }.");
        } else {
            columns.add(new TableUse.Column(mention(at, column), role));
        }
    }

    private Map<String, Node.Entry> written(String option) {
        if (clause.source(option).contains("${")) {
            clause.problem(
                    option,
                    "The columns of '" + option + "' must be known at deployment. Write each one out, as in"
                            + " 'name: ${value}'.");
            return Map.of();
        }
        return clause.members(option);
    }

    private void problem(Node at, String message) {
        clause.reading.problems.add(at, message);
    }

    private static Mention mention(Node at, String text) {
        return new Mention(text, at.line(), at.column());
    }
}
