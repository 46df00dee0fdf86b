package dev.lockstep.runtime.rows;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.runtime.timers.Threads;
import dev.lockstep.runtime.turns.Failures;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.RoundFailed;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import dev.lockstep.runtime.turns.TryAgain;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Turns a watch's events into instances, many to a transaction. That transaction also deletes them, so a commit whose
 * outcome is unknown needs no inquiry: they are gone, or they are still there.
 */
@ApplicationScoped
class Drain {
    private static final System.Logger LOG = System.getLogger(Drain.class.getName());
    private static final int LARGEST_BATCH = 250;
    private static final Duration PAUSE = Duration.ofMillis(250);

    /** However many watches are busy, they take turns with a few connections. */
    private final Semaphore batches = new Semaphore(8, true);

    @Inject
    Watches watches;

    @Inject
    EventStarts starts;

    @Inject
    Rounds rounds;

    @Inject
    Threads threads;

    /** An event whose round failed with no other in it. */
    private record Culprit(RowEvent event, Throwable failure) {}

    void all(UUID watch) {
        int most = LARGEST_BATCH;
        Culprit culprit = null;
        while (!threads.isStopping()) {
            List<RowEvent> taken = new ArrayList<>();
            try {
                batch(watch, most, culprit, taken);
                if (taken.isEmpty()) {
                    return;
                }
                most = Math.min(LARGEST_BATCH, 2 * most);
            } catch (RoundFailed failed) {
                Throwable reason = failed.reason();
                String passing = Failures.passingReason(reason);
                if (passing != null || taken.isEmpty() || (most == 1 && isOf(culprit, taken.get(0)))) {
                    // No event is to blame. They are all still there, and the next poll will find them.
                    Uninterruptibles.sleepUninterruptibly(PAUSE);
                    throw passing != null ? new TryAgain(passing, reason) : new IllegalStateException(reason);
                }
                if (most == 1) {
                    LOG.log(System.Logger.Level.ERROR, "A row's event could not start its instance", reason);
                    culprit = new Culprit(taken.get(0), reason);
                }
                most = 1;
            }
        }
    }

    private void batch(UUID id, int most, @Nullable Culprit culprit, List<RowEvent> taken) throws RoundFailed {
        batches.acquireUninterruptibly();
        try {
            rounds.inNew(Terms.free(), round -> take(round, id, most, culprit, taken))
                    .announce(Set.of());
        } finally {
            batches.release();
        }
    }

    private void take(Round round, UUID id, int most, @Nullable Culprit culprit, List<RowEvent> taken) {
        Watch watch = watches.find(id);
        if (watch == null) {
            return;
        }
        taken.addAll(watches.in(watch.datasource(), connection -> new WatchedDatabase(connection).take(id, most)));
        for (RowEvent event : taken) {
            if (culprit != null && isOf(culprit, event)) {
                starts.giveUp(
                        watch, event, Throwables.getRootCause(culprit.failure).toString());
            } else {
                starts.start(round, watch, event);
            }
        }
    }

    private static boolean isOf(@Nullable Culprit culprit, RowEvent event) {
        return culprit != null && culprit.event.equals(event);
    }
}
