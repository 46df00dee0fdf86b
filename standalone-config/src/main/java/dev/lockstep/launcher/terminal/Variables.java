package dev.lockstep.launcher.terminal;

import org.jspecify.annotations.Nullable;

/** The environment of a command. The topmost command provides it, so that a test can give its own. */
public interface Variables {
    /** Null when it is not set, or empty. */
    @Nullable
    String variable(String name);
}
