package dev.lockstep.benchmarks.driver;

import java.util.Objects;

/** A wrong result ends a benchmark, so that no figure is printed for it. */
public final class Check {
    private Check() {}

    public static void equal(String what, Object expected, Object found) {
        if (!Objects.equals(expected, found)) {
            throw new IllegalStateException("%s: expected %s, but found %s".formatted(what, expected, found));
        }
    }
}
