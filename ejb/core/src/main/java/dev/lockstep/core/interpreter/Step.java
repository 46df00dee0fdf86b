package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Clause;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One node of a definition, shared by all its instances. What differs between them is in the {@link Frame}.
 *
 * <p>Besides the steps that authors write there are parts of steps, such as one item of a {@code forEach}, which need a
 * frame of their own.
 */
public abstract class Step {
    final Site site;
    final Extras extras;

    /** The step after this one in its list. */
    @Nullable
    Step next;

    protected Step(Clause clause) {
        site = clause.site();
        extras = clause.extras();
        clause.register(this);
    }

    /**
     * Does the next thing, which is to complete, to wait, or to start a child. It is called again when the wait is
     * answered or no child is left. It evaluates before it changes the frame, so that after an error it can be repeated.
     */
    protected abstract void advance(Frame frame, Run run);

    /** The unit that advancing this frame would begin, if it is outside all units. */
    protected @Nullable Unit unit(Frame frame, Run run) {
        return null;
    }

    protected Enclosure enclosure() {
        return Enclosure.NONE;
    }

    /** Whether it touches a resource, which makes more of its repeats worth recording. */
    protected boolean actsOutside() {
        return false;
    }

    /** Whether the steps within it can run many times. */
    protected boolean loops() {
        return false;
    }

    /** Told when the last step of a child's list has completed. It must not fail. */
    protected void childCompleted(Frame frame, Frame child, Run run) {}

    /** Whether the frame's timer is what it waits for, and not a limit on waiting. */
    protected boolean waitsForTime() {
        return false;
    }

    /** Gives up what the frame waits for. A wait that is left open holds the cancellation up until it is answered. */
    protected void interrupt(Frame frame, Run run) {
        run.stopWaiting(frame);
    }

    /** Starts clean-up for a cancelled frame that has no children left. False when there is none, or no more. */
    protected boolean unwind(Frame frame, Run run) {
        return false;
    }

    /** Whether the frame's children are clean-up, which is not cancelled and which no error leaves. */
    protected boolean isCleaningUp(Frame frame) {
        return false;
    }

    /** Whether undos that are recorded beneath the frame now are its to keep. */
    protected boolean collectsUndos(Frame frame) {
        return false;
    }

    /** Takes an error from beneath the frame, if it can. Its children are then cancelled. */
    protected boolean catches(Frame frame, WorkflowError error) {
        return false;
    }

    /**
     * Fits a frame that began as {@code old}, a step of the same class, to this step.
     *
     * @throws BadValue with the reason why it cannot be done
     */
    protected void adopt(Step old, Frame frame, Run run) {}

    /** Whether a migration may drop the frame, when the new version has nothing in its place. */
    protected boolean isDispensable(Frame frame) {
        return false;
    }

    /** Lets a part of a step pass over what it failed at, where skipping the whole step would be too much. */
    protected boolean passOver(Frame frame) {
        return false;
    }

    /** The variables that the frame holds apart from its {@code vars}. */
    protected Collection<String> givenNames() {
        return List.of();
    }

    /** What errors and the history call it. */
    protected String label(Frame frame) {
        return site.label();
    }

    public final Site site() {
        return site;
    }

    /** What a step makes of the steps within it. */
    public enum Enclosure {
        NONE,
        TRANSACTION,
        NO_PERSIST
    }
}
