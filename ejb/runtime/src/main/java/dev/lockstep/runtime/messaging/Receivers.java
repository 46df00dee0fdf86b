package dev.lockstep.runtime.messaging;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.lockstep.runtime.timers.Threads;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The {@link Receiver}s of one queue on this node: one at rest, and more while none is free for the next message. */
final class Receivers {
    private static final int MOST = 8;

    final String queue;

    private final Takings takings;
    private final Threads threads;
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger waiting = new AtomicInteger();

    /** Outlives the consumer that held a message, so that giving a message back does not begin its attempts anew. */
    private final Cache<Long, Tries> troubled = CacheBuilder.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    private volatile @Nullable Entrance entrance;

    Receivers(String queue, Takings takings, Threads threads) {
        this.queue = queue;
        this.takings = takings;
        this.threads = threads;
    }

    /** Every round that begins from now on uses this entrance. */
    void serve(Entrance newest) {
        entrance = newest;
        if (running.get() == 0) {
            grow();
        }
    }

    /** No round begins from now on, and what is held goes back to the queue. */
    void stop() {
        entrance = null;
    }

    /** Null once stopped. */
    @Nullable
    Entrance entrance() {
        return threads.isStopping() ? null : entrance;
    }

    @Nullable
    Held await(Intake intake, Duration wait) {
        Held held;
        waiting.incrementAndGet();
        try {
            held = intake.receive(wait);
        } finally {
            waiting.decrementAndGet();
        }
        if (held != null) {
            keepOneListening();
        }
        return held;
    }

    void keepOneListening() {
        if (waiting.get() == 0) {
            grow();
        }
    }

    /** False for the last one, and while no other listens: the rest may all be busy, or have their hands full. */
    boolean retire() {
        return waiting.get() > 0 && running.getAndUpdate(count -> Math.max(1, count - 1)) > 1;
    }

    void remember(Held held) {
        troubled.put(held.id(), held.tries);
    }

    void recall(Held held) {
        Tries earlier = troubled.getIfPresent(held.id());
        if (earlier != null) {
            held.tries = earlier;
        } else if (held.incoming.deliveries() > 1) {
            held.tries.cameBefore(held.incoming.deliveries() - 1);
        }
    }

    private void grow() {
        if (running.getAndUpdate(count -> Math.min(MOST, count + 1)) < MOST) {
            threads.background().execute(new Receiver(this, takings));
        }
    }
}
