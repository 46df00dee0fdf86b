package dev.lockstep.core.expressions;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** An expression or template does not compile. */
public final class BadExpression extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Issue> issues;

    public BadExpression(List<Issue> issues) {
        super(issues.stream().map(Issue::message).collect(Collectors.joining(" ")));
        this.issues =
                issues.stream().sorted(Comparator.comparingInt(Issue::offset)).toList();
    }

    BadExpression(int offset, String message) {
        this(List.of(new Issue(offset, message)));
    }

    /** All of them, in the order of the text. */
    public List<Issue> issues() {
        return issues;
    }
}
