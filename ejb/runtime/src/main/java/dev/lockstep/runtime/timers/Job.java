package dev.lockstep.runtime.timers;

import dev.lockstep.runtime.turns.Failures;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicInteger;

/** Background work that runs once after any number of requests for it, and never twice at once. */
public final class Job {
    private static final System.Logger LOG = System.getLogger(Job.class.getName());

    private final AtomicInteger requests = new AtomicInteger();
    private final String name;
    private final Runnable work;
    private final Threads threads;
    private volatile boolean failing;

    public Job(String name, Runnable work, Threads threads) {
        this.name = name;
        this.work = work;
        this.threads = threads;
    }

    public void request() {
        if (requests.getAndIncrement() == 0) {
            threads.background().execute(this::serve);
        }
    }

    private void serve() {
        int served;
        do {
            served = requests.get();
            try {
                work.run();
                failing = false;
            } catch (RuntimeException | Error e) {
                report(e);
            }
        } while (requests.addAndGet(-served) > 0 && !threads.isStopping());
    }

    /** Once for a run of failures, since a database that is down fails every job every second. */
    private void report(Throwable failure) {
        if (!failing && !threads.isStopping()) {
            String reason = Failures.passingReason(failure);
            if (reason == null) {
                LOG.log(Level.ERROR, name + " failed, and will be tried again", failure);
            } else {
                LOG.log(Level.WARNING, name + " will be tried again: " + reason);
            }
        }
        failing = true;
    }
}
