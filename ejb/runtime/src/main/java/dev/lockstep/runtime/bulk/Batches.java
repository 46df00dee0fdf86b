package dev.lockstep.runtime.bulk;

import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.turns.Failures;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.RoundFailed;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Acts on a few of a job's instances in one round. The same commit changes them, takes them off the list and counts
 * them, so each is acted on once, whatever becomes of the node or of the commit's answer.
 *
 * <p>A refusal may leave a turn half changed. So such a round is rolled back, as is each round of a dry run, and another
 * writes down what it found.
 */
@ApplicationScoped
class Batches {
    private static final System.Logger LOG = System.getLogger(Batches.class.getName());

    /** Longer than a turn's slice, so that an instance that runs without pause is reached too. */
    private static final Duration LOCK_WAIT = Duration.ofSeconds(1);

    /** Rolls a round back. */
    private static final class Undo extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Undo() {
            super(null, null, false, false);
        }
    }

    @Inject
    Rounds rounds;

    @Inject
    BulkStore store;

    /** Yields the instances that could not be had, or null if the job could not. */
    @Nullable
    List<InstanceId> together(BulkJob job, List<InstanceId> ids) {
        Map<InstanceId, Verdict> verdicts = new LinkedHashMap<>();
        try {
            if (!act(job, ids, verdicts, Round::claim)) {
                return null;
            }
        } catch (RoundFailed failed) {
            // Whichever instance it was will fail again by itself.
            return Failures.passingReason(failed.reason()) == null ? ids : null;
        }
        return ids.stream().filter(id -> !verdicts.containsKey(id)).toList();
    }

    /** Waits a moment for the instance. False if it must be tried again later. */
    boolean alone(BulkJob job, InstanceId id) {
        Verdict verdict;
        try {
            return act(job, List.of(id), new HashMap<>(), (round, one) -> List.of(round.lock(id, LOCK_WAIT)));
        } catch (RoundFailed failed) {
            Throwable reason = failed.reason();
            if (failed.inDoubt() || Failures.passingReason(reason) != null) {
                return false;
            } else if (reason instanceof Refusal gone && gone.kind() == Refusal.Kind.NOT_FOUND) {
                verdict = Verdict.SKIPPED;
            } else {
                LOG.log(Level.ERROR, "Bulk job " + job.id() + " failed at instance " + id, reason);
                verdict = Verdict.refused(id, null, "The engine failed. The cause is in the server's log.");
            }
        }
        try {
            return act(job, List.of(id), new HashMap<>(Map.of(id, verdict)), Round::claim);
        } catch (RoundFailed failed) {
            return false;
        }
    }

    /** Adds to the verdicts and commits them all. False if the job has moved on, or another node has it. */
    private boolean act(
            BulkJob job,
            List<InstanceId> ids,
            Map<InstanceId, Verdict> verdicts,
            BiFunction<Round, List<InstanceId>, List<Turn>> locking)
            throws RoundFailed {
        while (true) {
            List<InstanceId> open =
                    ids.stream().filter(id -> !verdicts.containsKey(id)).toList();
            AtomicBoolean held = new AtomicBoolean();
            try {
                Round round = rounds.inNew(Terms.free(), begun -> {
                    held.set(store.tryLock(job) && store.listsAll(job, ids));
                    if (held.get()) {
                        judge(job, open.isEmpty() ? List.of() : locking.apply(begun, open), verdicts);
                        store.settle(job, verdicts);
                    }
                });
                round.announce(Set.of());
                return held.get();
            } catch (RoundFailed failed) {
                if (!(failed.reason() instanceof Undo)) {
                    throw failed;
                }
            }
        }
    }

    private static void judge(BulkJob job, List<Turn> turns, Map<InstanceId, Verdict> verdicts) {
        Map<InstanceId, Verdict> found = new LinkedHashMap<>();
        turns.forEach(turn -> found.put(turn.id(), Verdict.of(job, turn)));
        boolean dry = job.request().dryRun();
        boolean undo = found.values().stream().anyMatch(verdict -> dry || verdict.refusal() != null);
        if (undo && !dry) {
            found.values().removeIf(Verdict::changed);
        }
        verdicts.putAll(found);
        if (undo) {
            throw new Undo();
        }
    }
}
