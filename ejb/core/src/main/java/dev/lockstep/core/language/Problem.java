package dev.lockstep.core.language;

/** A mistake in a definition. Lines and columns count from 1. */
public record Problem(int line, int column, String message) {

    @Override
    public String toString() {
        return line + ":" + column + ": " + message;
    }
}
