package dev.lockstep.runtime.timers;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers work into batches without waiting for any to fill: only a few run at once, and what arrives meanwhile makes
 * the next. A batch that takes long no longer counts among the few, so it holds up nothing that comes after it.
 */
public final class Lanes<T> {

    private static final System.Logger LOG = System.getLogger(Lanes.class.getName());
    private static final long STALLED_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** A place among the few. */
    public final class Lane implements AutoCloseable {

        private long since = System.nanoTime();

        @Override
        public void close() {
            synchronized (Lanes.this) {
                open.remove(this);
            }
            advance();
        }
    }

    private final int width;
    private final int most;
    private final Executor executor;
    private final Consumer<List<T>> work;
    private final Queue<T> waiting = new ArrayDeque<>();
    private final List<Lane> open = new ArrayList<>();

    /** A thread has been asked for, and will take what is waiting by then. */
    private boolean called;

    private boolean watching;

    /**
     * @param width how many batches run at once
     * @param most the largest batch
     */
    public Lanes(int width, int most, Executor executor, Consumer<List<T>> work) {
        this.width = width;
        this.most = most;
        this.executor = executor;
        this.work = work;
    }

    /** A lane for work on the caller's own thread; null if there are others to share a batch with. */
    public synchronized @Nullable Lane enter() {
        return waiting.isEmpty() && hasRoom() ? openLane() : null;
    }

    public void add(Collection<T> items) {
        synchronized (this) {
            waiting.addAll(items);
        }
        advance();
    }

    /** False if a batch has the item already. */
    public synchronized boolean withdraw(T item) {
        return waiting.remove(item);
    }

    private void advance() {
        boolean room;
        synchronized (this) {
            if (waiting.isEmpty() || called) {
                return;
            }
            room = hasRoom();
            if (!room && watching) {
                return;
            }
            called = room;
            watching |= !room;
        }
        if (room) {
            call();
        } else {
            watch();
        }
    }

    private void call() {
        try {
            executor.execute(this::serve);
        } catch (RuntimeException | OutOfMemoryError noThread) {
            synchronized (this) {
                called = false;
            }
            LOG.log(System.Logger.Level.WARNING, "No thread could be started, so work waits: " + noThread);
            watch();
        }
    }

    /** The look is brief, so it runs on the clock's own thread, and needs no other. */
    private void watch() {
        CompletableFuture.delayedExecutor(STALLED_NANOS, TimeUnit.NANOSECONDS, Runnable::run)
                .execute(this::lookAgain);
    }

    private void lookAgain() {
        synchronized (this) {
            watching = false;
        }
        advance();
    }

    private void serve() {
        try (Lane lane = answerCall()) {
            for (List<T> batch = take(lane); !batch.isEmpty(); batch = take(lane)) {
                advance();
                work.accept(batch);
            }
        }
    }

    private synchronized Lane answerCall() {
        called = false;
        return openLane();
    }

    /** Nothing if the lane stalled, and others have taken its place. */
    private synchronized List<T> take(Lane lane) {
        lane.since = System.nanoTime();
        List<T> batch = new ArrayList<>();
        if (moving() <= width) {
            while (batch.size() < most && !waiting.isEmpty()) {
                batch.add(waiting.remove());
            }
        }
        return batch;
    }

    private Lane openLane() {
        Lane lane = new Lane();
        open.add(lane);
        return lane;
    }

    private boolean hasRoom() {
        return moving() < width;
    }

    private int moving() {
        long now = System.nanoTime();
        int moving = 0;
        for (Lane lane : open) {
            moving += now - lane.since < STALLED_NANOS ? 1 : 0;
        }
        return moving;
    }
}
