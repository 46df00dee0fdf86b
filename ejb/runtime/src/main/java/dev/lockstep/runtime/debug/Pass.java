package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Pace;
import dev.lockstep.core.interpreter.Rollback;
import dev.lockstep.core.interpreter.Scope;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.turns.Failures;
import dev.lockstep.runtime.turns.RoundFailed;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the workflow once from its last commit: along the tape, and then on until something halts it. */
final class Pass {
    private final Journey journey;
    private final Tape tape;
    private final boolean live;
    private final Execution execution;
    private final DebugHost host;
    private final Moves moves;
    private @Nullable DebugStop stop;

    /** The number of the last event before the last point, and before the unit that is under way. */
    private long pointSeq;

    private @Nullable Long unitSeq;

    Pass(Journey journey) {
        this.journey = journey;
        tape = journey.tape;
        live = journey.run().setup().live();
        execution = journey.run().execution(journey.deployed.definition());
        host = new DebugHost(journey);
        moves = new Moves(execution, host, journey.run().author());
    }

    Halt play() {
        tape.rewind();
        try {
            if (live) {
                return goOn();
            }
            // One transaction holds all of a dry run, so each step sees the writes of those before it.
            journey.services.rounds.inNew(journey.terms(new Unit("", null, "timeout", null)), round -> {
                host.workIn(round);
                throw goOn();
            });
            throw new IllegalStateException("A dry run came to its commit.");
        } catch (RoundFailed failed) {
            return haltFor(failed.reason());
        } catch (RuntimeException failure) {
            return haltFor(failure);
        }
    }

    DebugStop stop() {
        return Objects.requireNonNull(stop);
    }

    /** The step that it came to last. */
    String step() {
        return host.step();
    }

    /** Makes the last point that it came to the end of the run's story. */
    void dropWhatFollows() {
        tape.cutToLastPoint();
        journey.trace.takeAfter(pointSeq);
        if (unitSeq != null) {
            journey.trace.settle(unitSeq, DebugEvent.Fate.PENDING);
        }
    }

    private Halt goOn() {
        try {
            while (true) {
                journey.requireTime(step());
                Unit unit = execution.next();
                if (unit != null) {
                    take(unit);
                } else {
                    execution.run(host, Pace.APPROACH, this::before);
                    if (execution.status() != Status.RUNNING) {
                        rest();
                    }
                }
            }
        } catch (Halt halt) {
            return halt;
        }
    }

    private Halt haltFor(Throwable failure) {
        if (failure instanceof Halt halt) {
            return halt;
        }
        if (failure instanceof Refusal refusal) {
            throw refusal;
        }
        if (!Instant.now().isBefore(journey.deadline)) {
            return journey.outOfTime(step());
        }
        String passing = Failures.passingReason(failure);
        if (passing == null) {
            throw new IllegalStateException("A debugging run failed in the engine", failure);
        }
        return Halt.stuck("At '" + step() + "' an instance would wait and try again (" + passing
                + "). What the call had not committed is rolled back; try again.");
    }

    private void before(Scope scope) {
        journey.requireTime(step());
        if (pass(scope.site().path(), scope) && journey.stopsBefore(scope.site())) {
            throw arrive(scope);
        }
    }

    private void rest() {
        Scope scope = execution.scope(host);
        if (!pass(execution.status().label(), scope)) {
            return;
        }
        Tape.Entry answer = live && !journey.stays() && execution.status() == Status.WAITING
                ? new OutsideCalls(journey).performOne(execution.waits(), host.now())
                : null;
        if (answer == null) {
            throw arrive(scope);
        }
        tape.pass(answer);
        // The work cannot be taken back, so its answer is kept even if this call gets no further.
        journey.save(null);
        moves.make(answer, scope);
    }

    /** Passes a point, and does there what the author did. True if the run has not come so far before. */
    private boolean pass(String point, Scope scope) {
        boolean first = tape.isSpent();
        Tape.Entry recorded = tape.pass(new Tape.Entry(Tape.Kind.POINT, point, journey.trace.lastSeq()));
        pointSeq = (Long) Objects.requireNonNull(recorded.value());
        host.comeTo(scope);
        if (first) {
            return true;
        }
        for (Tape.Entry move = tape.takeMove(); move != null; move = tape.takeMove()) {
            try {
                moves.make(move, scope);
            } catch (BadValue misfit) {
                if (journey.moves.contains(move)) {
                    throw Refusal.invalid(misfit);
                }
                tape.stepBack();
                throw new Halt(Halt.Why.STRAYED);
            }
        }
        if (tape.isSpent() && journey.stays()) {
            throw arrive(scope);
        }
        return false;
    }

    private Halt arrive(Scope scope) {
        stop = DebugStop.of(execution, scope, host.now());
        return new Halt(Halt.Why.ARRIVED);
    }

    private void take(Unit unit) {
        Rollback known = Rollbacks.take(tape);
        if (known != null) {
            execution.deliver(known, host);
            return;
        }
        int begin = tape.position();
        long seq = pointSeq;
        unitSeq = seq;
        host.begin(unit);
        Rollback rollback = live ? commit(unit, seq) : rehearse();
        if (rollback != null) {
            journey.requireTime(step());
            requireSpent();
            tape.cutTo(begin);
            tape.append(Rollbacks.entry(host.isOverdue() ? Rollbacks.overdue(unit) : rollback));
            journey.trace.settle(seq, DebugEvent.Fate.LOST);
            throw new Halt(Halt.Why.AGAIN);
        }
        if (tape.isSpent()) {
            journey.trace.settle(seq, DebugEvent.Fate.DONE);
        }
        host.end();
        unitSeq = null;
    }

    /** Yields the unit's failure, if it fails. */
    private @Nullable Rollback rehearse() {
        try {
            execution.run(host, Pace.LONE, this::before);
            if (tape.isSpent()) {
                host.checkAsCommitWould();
            }
            return null;
        } catch (Rollback rollback) {
            return rollback;
        } catch (StepError refused) {
            return new Rollback(refused.error());
        }
    }

    private @Nullable Rollback commit(Unit unit, long seq) {
        List<DebugRun> saved = new ArrayList<>();
        try {
            journey.services
                    .rounds
                    .inNew(journey.terms(unit), round -> {
                        host.workIn(round);
                        execution.run(host, Pace.LONE, this::before);
                        requireSpent();
                        saved.add(journey.saveWithUnit(execution.save(), host.now(), seq));
                    })
                    .announce(Set.of());
        } catch (RoundFailed failed) {
            if (failed.inDoubt()) {
                // If this call is the start, the author has not been told the id yet.
                String id = journey.run().id().toString();
                String detail =
                        "The commit of '%s' went unanswered. Read the run at /api/debug/%s to see where it stands.";
                throw new Refusal(Refusal.Kind.UNAVAILABLE, detail.formatted(unit.step(), id)).with("id", id);
            }
            Rollback rollback = Failures.passingReason(failed.reason()) == null ? Failures.forWorkflow(failed) : null;
            if (rollback == null) {
                throw haltFor(failed.reason());
            }
            return rollback;
        }
        journey.committed(saved.get(0));
        return null;
    }

    /** A unit that ends before the place where the author saw it has gone another way. */
    private void requireSpent() {
        if (!tape.isSpent()) {
            throw new Halt(Halt.Why.STRAYED);
        }
    }
}
