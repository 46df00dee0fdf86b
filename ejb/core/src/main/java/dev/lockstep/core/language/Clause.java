package dev.lockstep.core.language;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Extras;
import dev.lockstep.core.interpreter.Site;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step, or a part of one, as it is being read: its options, its place, and the steps within it. */
public final class Clause extends Options {
    private final Site site;
    private final Extras extras;

    /** What the paths of the steps within begin with. */
    private final String prefix;

    private Clause(
            Reading reading,
            Node.Mapping node,
            Syntax syntax,
            Context context,
            Site site,
            Extras extras,
            String prefix) {
        super(reading, node, syntax, context);
        this.site = site;
        this.extras = extras;
        this.prefix = prefix;
    }

    /** Checks the keys. A node that is not a map is a problem, and is read as an empty one. */
    static Clause of(Reading reading, Node node, Syntax syntax, Context context, Site site, String prefix) {
        Node.Mapping map =
                node instanceof Node.Mapping given ? given : new Node.Mapping(node.line(), node.column(), Map.of());
        Clause clause = new Clause(reading, map, syntax, context, site, Extras.NONE, prefix);
        if (node instanceof Node.Mapping || node.isNull()) {
            clause.checkKeys();
        } else {
            reading.problems.add(
                    node,
                    "A " + syntax.name() + " must be a map, but this is " + node.describe() + ". Its keys are: "
                            + String.join(", ", syntax.options().keySet()) + ".");
        }
        return clause;
    }

    private void checkKeys() {
        Set<String> known = syntax.options().keySet();
        List<String> suggested = new ArrayList<>();
        for (String key : node.entries().keySet()) {
            if (!known.contains(key)) {
                String suggestion = Spelling.suggest(key, known);
                suggested.add(suggestion);
                problem(
                        key,
                        Values.quote(key) + " is not an option of '" + syntax.name() + "'."
                                + (suggestion.isEmpty() ? " It has: " + String.join(", ", known) + "." : suggestion));
            }
        }
        syntax.options().forEach((key, option) -> {
            if (option.required()
                    && !has(key)
                    && suggested.stream().noneMatch(text -> text.contains("'" + key + "'"))) {
                problem(key, "'" + syntax.name() + "' needs '" + key + "'. " + option.description());
            }
        });
    }

    public Site site() {
        return site;
    }

    public Extras extras() {
        return extras;
    }

    public void register(Step step) {
        reading.byPath.put(site.path(), step);
    }

    // The steps and parts within

    public Block steps(String key) {
        return new Block(branches(key));
    }

    /** Steps that do not follow one another. */
    public List<Step> branches(String key) {
        return new StepReader(this).read(key, null);
    }

    /** Steps of a few kinds only, each with {@code steps} of its own. */
    public List<Step> branches(String key, List<StepKind> kinds) {
        return new StepReader(this).read(key, kinds);
    }

    /** The maps in a list. The steps within them are this clause's step's own. */
    public List<Clause> list(String key, Syntax of) {
        List<Clause> clauses = new ArrayList<>();
        for (Node item : items(key)) {
            clauses.add(of(reading, item, of, context, site, path(key) + "[" + clauses.size() + "]"));
        }
        return clauses;
    }

    /** The maps in a map, by name. */
    public Map<String, Clause> map(String key, Syntax of) {
        Map<String, Clause> clauses = new LinkedHashMap<>();
        members(key)
                .forEach((name, entry) ->
                        clauses.put(name, of(reading, entry.value(), of, context, site, path(key) + segment(name))));
        return clauses;
    }

    /** A name with a dot or bracket in it must not give two steps one path. */
    static String segment(String name) {
        return name.matches("[\\w-]+") ? "." + name : "[" + Json.write(name) + "]";
    }

    /** This map from a {@link #list} or {@link #map}, as a part with a frame of its own. */
    public Clause asPart(String slot) {
        return part(prefix, slot);
    }

    /** A part with a frame of its own, written among this step's options. */
    public Clause part(String slot) {
        return part(site.path() + "." + slot, slot);
    }

    private Clause part(String path, String slot) {
        Site inner = new Site(path, site.path(), slot, null, site.label(), null);
        return new Clause(reading, node, syntax, context, inner, Extras.NONE, prefix);
    }

    // Scope

    public Clause seeing(Collection<String> names) {
        return within(context.seeing(names));
    }

    /** Reads {@code vars}, which must not repeat the names that the frame is given. */
    public Clause withVars(Collection<String> given) {
        Clause outer = seeing(given);
        Map<String, Formula> vars = has("vars") ? outer.formulas().variables(members("vars")) : Map.of();
        for (String name : given) {
            if (vars.containsKey(name)) {
                problem("vars", name, "'" + name + "' is a variable here already. Give this one another name.");
            }
        }
        return outer.seeing(vars.keySet()).with(Extras.only(vars));
    }

    public Clause inTransaction() {
        return within(context.inTransaction(this));
    }

    public Clause inNoPersist() {
        return within(context.inNoPersist(this));
    }

    public Clause inCatch() {
        return within(context.inCatch());
    }

    /** The outermost one around this step. */
    public @Nullable Clause transaction() {
        return context.transaction();
    }

    // Where a step may stand

    public void waits(String key) {
        refuseInTransaction(key, "the transaction would stay open while it waits");
        refuseInNoPersist(key, "the instance is saved while it waits");
    }

    public void writes(String key) {
        refuseInNoPersist(key, "what it does would be done again after a crash");
    }

    public void needsCatch(String key) {
        if (!context.beneathCatch()) {
            problem(key, "'" + key + "' can only stand beneath a 'catch'. Move it into the steps of one.");
        }
    }

    public void refuseInTransaction(String key, String reason) {
        refuseIn(context.transaction(), "transaction", key, reason);
    }

    public void refuseInNoPersist(String key, String reason) {
        refuseIn(context.noPersist(), "noPersist", key, reason);
    }

    private void refuseIn(@Nullable Clause enclosure, String name, String key, String reason) {
        if (enclosure != null) {
            String where = StepReader.COMMON.options().containsKey(key) ? "out, onto" : "out, before or after";
            problem(
                    key,
                    "'" + key + "' cannot be inside the " + name + " that starts on line " + enclosure.node.line()
                            + ", because " + reason + ". Move it " + where + " the " + name + ".");
        }
    }

    Clause within(Context inner) {
        return new Clause(reading, node, syntax, inner, site, extras, prefix);
    }

    Clause with(Extras newExtras) {
        return new Clause(reading, node, syntax, context, site, newExtras, prefix);
    }

    Clause inner(Node value, Syntax of) {
        return of(reading, value, of, context, site, prefix);
    }

    String path(String key) {
        return prefix.isEmpty() ? key : prefix + "." + key;
    }
}
