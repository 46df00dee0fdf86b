package dev.lockstep.core.language;

import java.util.List;
import java.util.stream.Collectors;

/** A definition is refused. */
public final class BadDefinition extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    public BadDefinition(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    /** In the order of the source. */
    public List<Problem> problems() {
        return problems;
    }
}
