package dev.lockstep.core.interpreter;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The world as one turn of one instance sees it. Everything done through a host commits with the instance's state, or
 * not at all.
 *
 * <p>A method that fails in a way that the workflow should learn of throws {@link StepError}. Any other exception is
 * the host's own affair, and passes through the interpreter untouched.
 */
public interface Host {

    Instant now();

    /** Asked between steps, so it must be cheap. */
    Pulse pulse();

    /** Appends to the history. */
    void record(String type, @Nullable String step, @Nullable String message);

    /** The oldest unread message of interest, left unread. A correlated wait is opened before it is asked for. */
    @Nullable
    Message oldest(Interest interest);

    void take(Message message);

    /** Told of every wait but timers and plain messages: those need nothing beyond the state. */
    void open(Wait wait);

    /** Told once for each opened wait, whether it was answered or given up. */
    void close(Wait wait);

    /** Asks an awaited child to cancel. The wait stays open, and is answered when the child has ended. */
    void cancelChild(Wait.Child child);

    /** Whether the step bean runs in the turn, through {@link #call}, or outside it, as a {@link Wait.Call}. */
    boolean joins(String bean, boolean insideTransaction);

    @Nullable
    Object call(Effect.Call call);

    /** Yields {@code {count, rows}}. */
    Map<String, @Nullable Object> sql(Effect.Sql sql);

    /** Yields what the table step does. */
    @Nullable
    Object table(Effect.Table table);

    void send(Effect.Send send);

    void signal(Effect.Signal signal);

    /** Yields the child's id. */
    String run(Effect.Run run);

    /** How the turn is doing for time. */
    enum Pulse {
        /** Go on. */
        STEADY,
        /** Others should get their turn: stop at the next point where the state can be saved. */
        YIELD,
        /** The turn's time is up, and it can no longer commit. */
        OVERDUE
    }
}
