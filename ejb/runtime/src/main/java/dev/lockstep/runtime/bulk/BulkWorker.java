package dev.lockstep.runtime.bulk;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceSearch;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Page;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.timers.Job;
import dev.lockstep.runtime.timers.Threads;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Moves the jobs on, a batch of each in turn, on one thread that gives way to ordinary work. */
@ApplicationScoped
public class BulkWorker implements Chore {
    private static final int BATCH = 50;

    /** With this many instances due, a job does only a batch a second, lest what it wakes keeps timers waiting. */
    private static final int BACKLOG = 200;

    private Job working;

    @Inject
    BulkStore store;

    @Inject
    Batches batches;

    @Inject
    InstanceSearch search;

    @Inject
    Database database;

    @Inject
    Transactions transactions;

    @Inject
    Threads threads;

    @Inject
    EngineClock clock;

    @PostConstruct
    @SuppressWarnings("NullAway.Init")
    void open() {
        working = new Job("Bulk work", this::work, threads);
    }

    @Override
    public void run() {
        working.request();
    }

    private void work() {
        boolean moved = true;
        while (moved) {
            moved = false;
            for (BulkJob job : store.live()) {
                if (threads.isStopping()) {
                    return;
                }
                long begun = System.nanoTime();
                moved |= job.status() == BulkJob.State.LISTING ? list(job) : act(job);
                rest(Duration.ofNanos(System.nanoTime() - begun));
            }
        }
    }

    /** Newest first, so that an instance is met once, and none that was started after the job. */
    private boolean list(BulkJob job) {
        Page<Instance> page = search.search(
                job.request().filter(),
                new Page.Request(
                        Page.Request.MAX_LIMIT,
                        Objects.requireNonNullElse(job.position(), job.id()).toString()));
        return transactions.inNew(() -> {
            boolean held = store.tryLock(job);
            if (held) {
                store.enlist(job, page.items().stream().map(Instance::id).toList(), page.next());
            }
            return held;
        });
    }

    /** False if the job should wait for the next tick. */
    private boolean act(BulkJob job) {
        List<InstanceId> ids = store.next(job, BATCH);
        if (ids.isEmpty()) {
            store.endPass(job);
            return false;
        }
        List<InstanceId> missed = batches.together(job, ids);
        if (missed == null) {
            return false;
        }
        InstanceId last = Iterables.getLast(ids);
        for (InstanceId id : missed) {
            BulkJob now = store.read(job.id());
            if (now == null || now.isEnded() || threads.isStopping() || !batches.alone(now, id)) {
                last = id;
                break;
            }
        }
        store.passed(job, last);
        return true;
    }

    /** For as long as the work took, and up to a second more while the engine is behind. */
    private void rest(Duration worked) {
        Instant until = Instant.now().plusSeconds(1);
        Duration pause = Comparators.min(worked, Duration.ofSeconds(1));
        do {
            Uninterruptibles.sleepUninterruptibly(pause);
            pause = Duration.ofMillis(50);
        } while (Instant.now().isBefore(until) && !threads.isStopping() && isBehind());
    }

    private boolean isBehind() {
        return database.exists(
                "select from lockstep.instance where due_at <= ? order by due_at offset ? limit 1",
                clock.now(),
                BACKLOG);
    }
}
