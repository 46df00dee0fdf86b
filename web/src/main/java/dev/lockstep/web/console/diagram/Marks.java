package dev.lockstep.web.console.diagram;

import java.util.Set;

/** Steps to mark, each by its path or its id. The path of a part that is not drawn marks what it is a part of. */
public record Marks(
        Set<String> done, Set<String> current, Set<String> failed, Set<String> breakpoints, Set<String> reached) {
    public static final Marks NONE = new Marks(Set.of(), Set.of(), Set.of(), Set.of());

    public Marks(Set<String> done, Set<String> current, Set<String> failed, Set<String> breakpoints) {
        this(done, current, failed, breakpoints, Set.of());
    }
}
