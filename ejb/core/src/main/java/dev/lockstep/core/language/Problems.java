package dev.lockstep.core.language;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** The problems of one definition, as they are found. */
final class Problems {
    private static final int MOST = 200;

    private final Set<Problem> found = new LinkedHashSet<>();

    void add(Node at, String message) {
        add(at.line(), at.column(), message);
    }

    void add(int line, int column, String message) {
        if (found.size() == MOST) {
            throw fatal(line, column, "There are more than " + MOST + " problems. Mend these, and try again.");
        }
        found.add(new Problem(line, column, message));
    }

    /** For a problem after which nothing more can be read. */
    BadDefinition fatal(int line, int column, String message) {
        found.add(new Problem(line, column, message));
        return refusal();
    }

    void refuseIfAny() {
        if (!found.isEmpty()) {
            throw refusal();
        }
    }

    private BadDefinition refusal() {
        return new BadDefinition(found.stream()
                .sorted(Comparator.comparingInt(Problem::line).thenComparingInt(Problem::column))
                .toList());
    }
}
