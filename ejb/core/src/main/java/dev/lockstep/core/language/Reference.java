package dev.lockstep.core.language;

/** Something outside the definition that it names literally. */
public record Reference(Kind kind, String name, int line, int column, boolean insideTransaction) {

    public enum Kind {
        QUEUE,
        TRIGGER_QUEUE,
        STEP_BEAN,
        ENDPOINT,
        DATASOURCE,
        WORKFLOW
    }
}
