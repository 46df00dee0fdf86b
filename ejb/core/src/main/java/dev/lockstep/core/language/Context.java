package dev.lockstep.core.language;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a piece of a definition.
 *
 * @param names the variables in scope
 * @param transaction the outermost one around it, if any
 * @param watchers sets that collect the variables used here, for the undos around it
 */
record Context(
        Set<String> names,
        @Nullable Clause transaction,
        @Nullable Clause noPersist,
        boolean beneathCatch,
        List<Set<String>> watchers) {

    static final Context EMPTY = new Context(Set.of(), null, null, false, List.of());

    Context seeing(Collection<String> more) {
        if (more.isEmpty()) {
            return this;
        }
        Set<String> all = new HashSet<>(names);
        all.addAll(more);
        return new Context(all, transaction, noPersist, beneathCatch, watchers);
    }

    Context inTransaction(Clause clause) {
        return new Context(names, transaction == null ? clause : transaction, noPersist, beneathCatch, watchers);
    }

    Context inNoPersist(Clause clause) {
        return new Context(names, transaction, clause, beneathCatch, watchers);
    }

    Context inCatch() {
        return new Context(names, transaction, noPersist, true, watchers);
    }

    /** An undo runs later and elsewhere, so no catch is around it. */
    Context inHandler(Set<String> used) {
        return new Context(
                names,
                null,
                null,
                false,
                Stream.concat(watchers.stream(), Stream.of(used)).toList());
    }

    void use(Collection<String> variables) {
        watchers.forEach(used -> used.addAll(variables));
    }
}
