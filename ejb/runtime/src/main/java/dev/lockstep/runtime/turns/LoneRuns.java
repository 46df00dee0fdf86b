package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.Rollback;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.Durations;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.StorageFailure;
import dev.lockstep.runtime.timers.Threads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one unit in a round of its own. Only such a run's failure is surely that unit's, so only here does an error
 * that cost the transaction reach the workflow: in a further round, and only if the instance has not moved meanwhile,
 * which it has if a commit that went unanswered did succeed.
 */
@ApplicationScoped
public class LoneRuns {
    private static final System.Logger LOG = System.getLogger(LoneRuns.class.getName());
    private static final int MOST_ATTEMPTS = 3;

    @Inject
    Rounds rounds;

    @Inject
    Attempts attempts;

    @Inject
    Threads threads;

    /** Yields the instance's last turn; null if it could not be had. */
    @Nullable
    Turn run(Turn before, Unit unit) {
        Turn last = attempt(before, unit);
        if (last == null) {
            // The row was locked or the database away, so the attempt is still on record, though it did come back.
            attempts.excuse(before.instance());
        }
        return last;
    }

    private @Nullable Turn attempt(Turn before, Unit unit) {
        try {
            if (before.instance().isCareful() && attempts.record(before.instance()) > MOST_ATTEMPTS) {
                WorkflowError error = WorkflowError.of(
                        "step.failed",
                        "The step was begun " + MOST_ATTEMPTS
                                + " times and never came back. It may be what stops the server.");
                return report(before, turn -> turn.apply((state, host) -> state.fault(error, host)));
            }
        } catch (StorageFailure unreachable) {
            return null;
        }
        Duration timeout = Objects.requireNonNullElse(unit.timeout(), Terms.TIMEOUT);
        Instant deadline = Instant.now().plus(timeout);
        while (true) {
            Terms terms = Terms.alone(unit, deadline);
            try {
                return rounds.onInstance(before.id(), terms, unmoved(before, turn -> runWatched(turn, unit, deadline)));
            } catch (RoundFailed failed) {
                if (terms.isOverdue()) {
                    return deliver(
                            before,
                            new Rollback(WorkflowError.of(
                                    unit.timeoutError(),
                                    "It did not finish within " + Durations.format(timeout) + ".")));
                }
                // A stated timeout covers the wait for a lock, however often the database breaks that wait off.
                if (unit.timeout() == null || !Failures.isLockTimeout(failed.reason())) {
                    return handle(before, failed);
                }
            }
        }
    }

    /** Stops an instance whose turn fails for no reason that the engine knows, rather than trying it for ever. */
    @Nullable
    Turn faultEngine(InstanceId id, RoundFailed failed) {
        if (threads.isStopping()) {
            return null;
        }
        LOG.log(Level.ERROR, "A turn of instance " + id + " failed in the engine", failed.reason());
        try {
            return rounds.onInstance(id, Terms.of(Terms.Mode.SALVAGE), turn -> {
                attempts.forget(id);
                if (turn.instance().status().isActive()) {
                    turn.fault("engine.failed", failed.reason().toString());
                }
            });
        } catch (RoundFailed again) {
            return null;
        }
    }

    static void runWatched(Turn turn, Unit unit, Instant deadline) {
        if (unit.timeout() == null) {
            turn.runAlone();
        } else {
            turn.round.services.watchdog.interruptAt(deadline, () -> {
                turn.runAlone();
                return turn;
            });
        }
    }

    private @Nullable Turn handle(Turn before, RoundFailed failed) {
        String passing = Failures.passingReason(failed.reason());
        if (passing == null && threads.isStopping()) {
            // The stop may have taken away something that the step needs. The next node finds out.
            passing = "its node is stopping";
        }
        if (passing != null) {
            String reason = passing;
            return report(before, turn -> turn.setBack(reason));
        }
        Rollback rollback = Failures.forWorkflow(failed);
        return rollback == null ? faultEngine(before.id(), failed) : deliver(before, rollback);
    }

    private @Nullable Turn deliver(Turn before, Rollback rollback) {
        return report(before, turn -> {
            turn.instance().goCarefully();
            turn.apply((state, host) -> state.deliver(rollback, host));
            turn.run();
        });
    }

    private @Nullable Turn report(Turn before, Consumer<Turn> verdict) {
        try {
            return rounds.onInstance(before.id(), Terms.free(), unmoved(before, verdict));
        } catch (RoundFailed failed) {
            if (Failures.passingReason(failed.reason()) == null) {
                return faultEngine(before.id(), failed);
            }
            return null;
        }
    }

    private Consumer<Turn> unmoved(Turn before, Consumer<Turn> action) {
        return turn -> {
            if (turn.standsAsAfter(before)) {
                action.accept(turn);
            }
            if (before.instance().isCareful()) {
                attempts.forget(before.id());
            }
        };
    }
}
