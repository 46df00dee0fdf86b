package dev.lockstep.core.interpreter;

/** Looks at an instance before each step that its author wrote, as a debugger does. */
public interface Probe {
    /**
     * Told once for each try of a step, before its {@code vars} are made. An exception passes through the interpreter,
     * and costs the execution. Outside a {@link Unit} the call comes first in its turn, so no work is lost with it.
     */
    void before(Scope scope);
}
