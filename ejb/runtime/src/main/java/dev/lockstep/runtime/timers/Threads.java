package dev.lockstep.runtime.timers;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The engine's threads, all the container's. The pools are apart so that slow steps cannot hold up a heartbeat, nor
 * slow outside work a timer. Work handed in after the stop is dropped: it is all in the database.
 */
@ApplicationScoped
public class Threads {
    /** How many shared rounds of one kind run at once. More would only make each smaller, and so dearer. */
    public static final int LANES = Math.max(2, Runtime.getRuntime().availableProcessors());

    private static final int TURNS = 24;
    private static final int OUTSIDE = 32;
    private static final int STOP_SECONDS = 5;

    @Resource
    ManagedThreadFactory factory;

    private ThreadPoolExecutor turns;
    private ThreadPoolExecutor outside;
    private ThreadPoolExecutor background;
    private volatile boolean draining;

    @PostConstruct
    @SuppressWarnings("NullAway.Init")
    void open() {
        turns = pool(TURNS, TURNS, new LinkedBlockingQueue<>());
        outside = pool(OUTSIDE, OUTSIDE, new LinkedBlockingQueue<>());
        background = pool(0, Integer.MAX_VALUE, new SynchronousQueue<>());
    }

    /** For turns that no caller waits for. */
    public Executor turns() {
        return turns;
    }

    /** For step beans that run outside any transaction. */
    public Executor outside() {
        return outside;
    }

    /** A thread at once, for the few jobs of which only one runs at a time. */
    public Executor background() {
        return background;
    }

    public boolean isStopping() {
        return draining || turns.isShutdown();
    }

    /** From now on whatever looks for work leaves it to other nodes. */
    public void drain() {
        draining = true;
    }

    public void stop() {
        List<ThreadPoolExecutor> pools = List.of(turns, outside, background);
        for (ThreadPoolExecutor pool : pools) {
            pool.shutdown();
            pool.getQueue().clear();
        }
        try {
            turns.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
            background.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        pools.forEach(ThreadPoolExecutor::shutdownNow);
    }

    private ThreadPoolExecutor pool(int core, int most, BlockingQueue<Runnable> queue) {
        var pool = new ThreadPoolExecutor(
                core, most, 1, TimeUnit.MINUTES, queue, factory, new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
