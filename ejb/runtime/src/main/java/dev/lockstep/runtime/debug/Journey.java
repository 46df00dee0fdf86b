package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.SavedState;
import dev.lockstep.core.interpreter.Site;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.Durations;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.turns.Terms;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call's way from one stop to the next. It takes one {@link Pass}, and one more for each unit that fails. */
final class Journey {
    private static final int MOST_STEPS = 10_000;

    /** Lets a statement be cancelled at its deadline before the container takes its transaction away. */
    private static final Duration SLACK = Duration.ofSeconds(1);

    final Services services;
    final Deployed deployed;
    final Tape tape;
    final Trace trace;
    final Instant deadline;

    /** The author's moves in this call. A mistake in one is refused, and an older one that no longer fits is a stray. */
    final List<Tape.Entry> moves;

    private final @Nullable String from;
    private final Set<String> breakpoints;
    private final Set<String> changed = new LinkedHashSet<>();
    private final Set<String> repeated = new LinkedHashSet<>();
    private DebugRun saved;
    private Goal goal;
    private int steps;
    private @Nullable String notice;

    Journey(Services services, Definition definition, DebugRun run, Goal goal, List<Tape.Entry> moves) {
        DebugRun.Progress progress = run.progress();
        DebugStop stop = progress.stop();
        this.services = services;
        this.deployed = new Deployed(definition, 0);
        this.tape = new Tape(progress.tape());
        this.trace = new Trace(progress.events());
        this.deadline = Instant.now().plus(run.setup().timeLimit());
        this.moves = moves;
        this.from = stop == null ? null : stop.path();
        this.breakpoints = Set.copyOf(progress.breakpoints());
        this.saved = run;
        this.goal = goal;
        if (run.setup().live() && goal != Goal.STAY && stop != null && stop.enclosure() == Step.Enclosure.NONE) {
            // What a live run writes should bear the real time. Within a unit, thinking must not use up a timeout.
            tape.append(new Tape.Entry(Tape.Kind.CLOCK, "", services.clock.now()));
        }
        moves.forEach(tape::append);
    }

    /** The run as it was last stored. */
    DebugRun run() {
        return saved;
    }

    /** Yields where it arrived, which is not stored yet; or null if it got stuck. */
    @Nullable
    DebugStop travel() {
        while (true) {
            Pass pass = new Pass(this);
            Halt halt = pass.play();
            if (halt.why == Halt.Why.ARRIVED) {
                return pass.stop();
            }
            if (halt.why == Halt.Why.STUCK) {
                changed.clear();
                notice = halt.getMessage();
                return null;
            }
            if (halt.why == Halt.Why.STRAYED) {
                notice = "The data has changed: run again, the workflow no longer goes on from '" + pass.step()
                        + "' as it did. The run has gone back to that step, and what you did after it is dropped.";
                pass.dropWhatFollows();
                goal = Goal.STAY;
            }
        }
    }

    @Nullable
    String notice() {
        List<String> parts = new ArrayList<>();
        if (notice != null) {
            parts.add(notice);
        }
        if (!changed.isEmpty()) {
            parts.add("Run again, " + quoted(changed)
                    + " yielded other values than before. The variables and the later steps have the new ones.");
        }
        if (!repeated.isEmpty()) {
            parts.add("This call ran the unfinished transaction from its start, and so called " + quoted(repeated)
                    + " again. What a bean does outside that transaction, as with REQUIRES_NEW, has happened again."
                    + " To call it once, step over the transaction with no breakpoint in it.");
        }
        return parts.isEmpty() ? null : String.join(" ", parts);
    }

    private static String quoted(Set<String> names) {
        return "'" + Texts.cut(String.join("', '", names), 500) + "'";
    }

    /** Whether the way differs from the one that is stored. */
    boolean hasDiverged() {
        return notice != null || !changed.isEmpty();
    }

    /** A live run has called a bean that an earlier call had called at the same place. */
    void noteRepeat(String bean) {
        repeated.add(bean);
    }

    void noteChange(String step) {
        changed.add(step);
    }

    boolean stays() {
        return goal == Goal.STAY;
    }

    /** Asked once for each step that the run has not come to before. */
    boolean stopsBefore(Site site) {
        if (goal.isReached(from, site.path())
                || breakpoints.contains(site.path())
                || (site.id() != null && breakpoints.contains(site.id()))) {
            return true;
        }
        if (++steps > MOST_STEPS) {
            notice = "The run has taken the limit of " + MOST_STEPS + " steps in one call, and may be in an endless"
                    + " loop. Look at the variables, or continue.";
        }
        return steps > MOST_STEPS;
    }

    void requireTime(String step) {
        if (!Instant.now().isBefore(deadline)) {
            throw outOfTime(step);
        }
    }

    Halt outOfTime(String step) {
        return Halt.stuck("The call reached its time limit of "
                + Durations.format(saved.setup().timeLimit()) + " at '"
                + step + "', and what it had not committed is rolled back. Mend that step, or start a run with a longer"
                + " 'timeLimit'.");
    }

    /** For a transaction that does not outlast the call. */
    Terms terms(Unit unit) {
        return Terms.alone(unit, deadline.plus(SLACK));
    }

    void save(@Nullable DebugStop stop) {
        DebugRun.Progress before = saved.progress();
        saved = services.store.save(
                saved,
                new DebugRun.Progress(before.checkpoint(), tape.entries(), trace.events(), before.breakpoints(), stop));
    }

    /** Saves in a live unit's transaction. The result counts only once it is given to {@link #committed}. */
    DebugRun saveWithUnit(SavedState state, Instant now, long lastSeqBefore) {
        DebugRun.Progress before = saved.progress();
        Trace done = new Trace(trace.events());
        done.settle(lastSeqBefore, DebugEvent.Fate.DONE);
        return services.store.save(
                saved,
                new DebugRun.Progress(
                        before.checkpoint().after(state, now), List.of(), done.events(), before.breakpoints(), null));
    }

    void committed(DebugRun run) {
        saved = run;
        tape.cutTo(0);
    }
}
