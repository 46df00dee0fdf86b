package dev.lockstep.runtime.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.timers.Threads;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TallyTest {
    private final AtomicLong instances = new AtomicLong();
    private final Queue<Runnable> background = new ArrayDeque<>();
    private final Tally<Long> tally = new Tally<>("Counting", instances::get, count -> count, new Threads() {
        @Override
        public Executor background() {
            return background::add;
        }

        @Override
        public boolean isStopping() {
            return false;
        }
    });

    @Test
    void fewAreCountedForEachCaller() {
        assertThat(tally.get()).isZero();
        instances.set(7);

        assertThat(tally.get()).isEqualTo(7);
        assertThat(background).isEmpty();
    }

    @Test
    void ofManyACallerGetsTheLastCountAndSetsOffTheNext() {
        instances.set(1_000_000);
        tally.get();
        instances.set(2_000_000);

        while (background.isEmpty()) {
            assertThat(tally.get()).isEqualTo(1_000_000);
        }
        background.remove().run();

        assertThat(tally.get()).isEqualTo(2_000_000);
    }
}
