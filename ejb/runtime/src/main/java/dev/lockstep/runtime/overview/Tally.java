package dev.lockstep.runtime.overview;

import dev.lockstep.runtime.timers.Job;
import dev.lockstep.runtime.timers.Threads;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The latest result of a count. A large one is made in the background, and takes little of the database's time. */
final class Tally<T> {
    /** Fewer instances than this are counted for each caller. */
    private static final long FEW = 50_000;

    /** A count of more rests for this many times as long as it took. */
    private static final int REST = 20;

    private record Made<T>(T value, boolean large, long begun, long ended) {
        boolean isRested() {
            return System.nanoTime() - ended > (ended - begun) * REST;
        }

        /** Callers that come together share a count. */
        boolean serves(long asked) {
            return (large ? ended : begun) - asked > 0;
        }
    }

    private final Supplier<T> count;
    private final ToLongFunction<T> size;
    private final Job recount;
    private volatile @Nullable Made<T> latest;

    Tally(String name, Supplier<T> count, ToLongFunction<T> size, Threads threads) {
        this.count = count;
        this.size = size;
        this.recount = new Job(name, this::refresh, threads);
    }

    T get() {
        Made<T> made = latest;
        if (made == null || !made.large()) {
            return since(System.nanoTime()).value();
        }
        if (made.isRested()) {
            recount.request();
        }
        return made.value();
    }

    /** Counts now, unless the last count is still resting. */
    void refresh() {
        Made<T> made = latest;
        if (made == null || made.isRested()) {
            since(System.nanoTime());
        }
    }

    private synchronized Made<T> since(long asked) {
        Made<T> made = latest;
        if (made == null || !made.serves(asked)) {
            long begun = System.nanoTime();
            T value = count.get();
            made = new Made<>(value, size.applyAsLong(value) >= FEW, begun, System.nanoTime());
            latest = made;
        }
        return made;
    }
}
