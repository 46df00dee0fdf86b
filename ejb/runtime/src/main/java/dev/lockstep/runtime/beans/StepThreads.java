package dev.lockstep.runtime.beans;

import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ContextService;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads of asynchronous steps. They are apart from those that run turns, because a turn waits for them, and would
 * wait for ever behind other turns that do the same.
 */
@ApplicationScoped
class StepThreads {
    static final int OUTSIDE_THREADS = 64;
    private static final int ENDING_THREADS = 4;
    private static final int IDLE_SECONDS = 10;

    @Resource(lookup = "java:jboss/ee/concurrency/context/default")
    ContextService contexts;

    /** Bounded by the turns that wait for it: each has at most one thread here. */
    private final ExecutorService joined = pool("joined", 0, Integer.MAX_VALUE, new SynchronousQueue<>());

    private final ExecutorService outside =
            pool("outside", OUTSIDE_THREADS, OUTSIDE_THREADS, new LinkedBlockingQueue<>());
    private final ExecutorService endings = pool("ending", ENDING_THREADS, ENDING_THREADS, new LinkedBlockingQueue<>());

    Executor joined() {
        return joined;
    }

    Executor outside() {
        return outside;
    }

    /** Where the engine learns of a step's end, away from the user's thread that brought it about. */
    Executor endings() {
        return endings;
    }

    /** Runs work on the thread that hands it in, with the JNDI names of the component that is running now. */
    Executor currentContainerContext() {
        return contexts.currentContextExecutor();
    }

    @PreDestroy
    void stop() {
        List.of(joined, outside, endings).forEach(ExecutorService::shutdownNow);
    }

    private static ExecutorService pool(String name, int core, int most, BlockingQueue<Runnable> queue) {
        AtomicInteger count = new AtomicInteger();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(core, most, IDLE_SECONDS, TimeUnit.SECONDS, queue, work -> {
            // A thread inherits nothing from the step that happened to need it first.
            Thread thread = new Thread(null, work, "lockstep-step-" + name + "-" + count.incrementAndGet(), 0, false);
            thread.setContextClassLoader(StepThreads.class.getClassLoader());
            thread.setDaemon(true);
            return thread;
        });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
