package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Debugging runs, for callers who may deploy. Call it outside any transaction; it leaves none open.
 *
 * <p>A mistake is a {@link Refusal}, and changes nothing. A run that meets a limit or a passing failure answers with a
 * {@link DebugView#notice}.
 */
@ApplicationScoped
public class Debugger {
    @Inject
    Services services;

    @Inject
    Setups setups;

    /**
     * Goes to the first breakpoint, or if there are none, to the first step.
     *
     * @throws dev.lockstep.core.language.BadDefinition with every problem
     */
    public DebugView start(DebugStart start, String author) {
        Instant now = services.clock.now();
        Definition definition = setups.definition(start);
        List<String> breakpoints = Setups.breakpoints(definition, start.breakpoints());
        DebugRun run = services.store.add(
                author,
                setups.setup(definition, start, author, now),
                new DebugRun.Progress(
                        new DebugRun.Checkpoint(new byte[0], Map.of(), now), List.of(), List.of(), breakpoints, null));
        return travel(definition, run, breakpoints.isEmpty() ? Goal.STEP : Goal.CONTINUE, List.of());
    }

    public DebugView view(DebugHandle handle) {
        return view(services.store.get(handle));
    }

    /** Runs one step, or goes into it if it holds steps. */
    public DebugView step(DebugHandle handle) {
        return move(handle, Goal.STEP, List.of());
    }

    /** Runs one step with all that it holds. */
    public DebugView stepOver(DebugHandle handle) {
        return move(handle, Goal.OVER, List.of());
    }

    /** Continues to a breakpoint, a wait, a fault or the end. */
    public DebugView resume(DebugHandle handle) {
        return move(handle, Goal.CONTINUE, List.of());
    }

    /** Yields the value that the expression has where the run stands. */
    public @Nullable Object evaluate(DebugHandle handle, String expression) {
        try {
            return stopOf(view(handle).stop()).evaluate(expression);
        } catch (BadValue failed) {
            throw Refusal.invalid(failed);
        }
    }

    /** Assigns values, and then the values of expressions. A name may lead to a member, as in {@code order.total}. */
    public DebugView set(DebugHandle handle, Map<String, @Nullable Object> values, Map<String, String> expressions) {
        List<Tape.Entry> moves = new ArrayList<>();
        values.forEach((name, value) -> moves.add(new Tape.Entry(Tape.Kind.SET, name, Values.of(value))));
        expressions.forEach((name, text) -> moves.add(new Tape.Entry(Tape.Kind.SET_TO_EXPRESSION, name, text)));
        if (moves.isEmpty()) {
            throw Refusal.invalid("There is nothing to set. Give 'variables' or 'expressions'.");
        }
        return move(handle, Goal.STAY, moves);
    }

    /** Moves a waiting run's clock to its earliest timer, and stops before the next step. */
    public DebugView skipDelay(DebugHandle handle) {
        return stepAfter(handle, new Tape.Entry(Tape.Kind.SKIP_DELAY, "", null));
    }

    /**
     * Ends a wait, and stops before the next step.
     *
     * @param wait its number in {@link DebugStop#waitingFor}; null if only one can be answered
     * @param body what the step yields; for {@code http}, a map of {@code status}, {@code headers} and {@code body}
     */
    public DebugView answer(DebugHandle handle, @Nullable Long wait, @Nullable Object body) {
        return stepAfter(handle, new Tape.Entry(Tape.Kind.ANSWER, Objects.toString(wait, ""), Values.of(body)));
    }

    /**
     * Ends a wait with an error, and stops before the next step.
     *
     * @param outcomeUnknown whether the work may have been done all the same, so that its {@code undo} is recorded
     */
    public DebugView fail(DebugHandle handle, @Nullable Long wait, WorkflowError error, boolean outcomeUnknown) {
        if (error.type().isBlank()) {
            throw Refusal.invalid("An error needs a 'type', such as http.failed.");
        }
        Tape.Kind kind = outcomeUnknown ? Tape.Kind.DOUBT : Tape.Kind.FAILURE;
        return stepAfter(handle, new Tape.Entry(kind, Objects.toString(wait, ""), Errors.toValue(error)));
    }

    /** Lets a faulted run go on, as an operator would, and stops before the next step. */
    public DebugView retry(DebugHandle handle, boolean skip) {
        return stepAfter(handle, new Tape.Entry(Tape.Kind.RETRY, "", skip));
    }

    /** Cancels a waiting or faulted run, as an operator would, and stops before the first step of its clean-up. */
    public DebugView cancel(DebugHandle handle) {
        return stepAfter(handle, new Tape.Entry(Tape.Kind.CANCEL, "", null));
    }

    /** Replaces the breakpoints. */
    public DebugView breakAt(DebugHandle handle, List<String> breakpoints) {
        DebugRun run = services.store.get(handle);
        DebugRun.Progress old = run.progress();
        List<String> checked = Setups.breakpoints(definition(run), breakpoints);
        return view(services.store.save(
                run, new DebugRun.Progress(old.checkpoint(), old.tape(), old.events(), checked, old.stop())));
    }

    /** Forgets the run. */
    public void end(DebugHandle handle) {
        services.store.remove(services.store.get(handle));
    }

    private DebugView stepAfter(DebugHandle handle, Tape.Entry move) {
        return move(handle, Goal.STEP, List.of(move));
    }

    private DebugView move(DebugHandle handle, Goal goal, List<Tape.Entry> moves) {
        DebugRun run = services.store.get(handle);
        DebugStop stop =
                moves.isEmpty() ? run.progress().stop() : stopOf(run.progress().stop());
        if (stop != null && stop.hasEnded()) {
            throw Refusal.conflict("The debugging run is " + stop.status() + ". Start a new one.");
        }
        return travel(definition(run), run, goal, moves);
    }

    private DebugView travel(Definition definition, DebugRun run, Goal goal, List<Tape.Entry> moves) {
        Journey journey = new Journey(services, definition, run, goal, moves);
        DebugStop stop = journey.travel();
        String notice = journey.notice();
        if (stop == null && journey.run().progress().stop() == null) {
            // It got stuck since its start or a commit, and so has no stop to stay at. It takes the first one after
            // that.
            journey = new Journey(services, definition, journey.run(), Goal.STAY, List.of());
            stop = journey.travel();
        }
        if (stop != null) {
            journey.save(stop);
        }
        return journey.run().view(notice);
    }

    /** What a stop inside {@code noPersist} sees is not stored, so the run goes there again. */
    private DebugView view(DebugRun run) {
        DebugStop stop = run.progress().stop();
        if (stop == null || !stop.isConcealed()) {
            return run.view(null);
        }
        Journey journey = new Journey(services, definition(run), run, Goal.STAY, List.of());
        DebugStop again = journey.travel();
        if (again != null && journey.hasDiverged()) {
            journey.save(again);
        }
        return journey.run().view(again == null ? stop : again, journey.notice());
    }

    private static DebugStop stopOf(@Nullable DebugStop stop) {
        if (stop == null) {
            throw Refusal.conflict("The debugging run was cut off between two stops. Step first.");
        }
        return stop;
    }

    private static Definition definition(DebugRun run) {
        return Definition.parse(run.setup().source(), Surroundings.ANY);
    }
}
