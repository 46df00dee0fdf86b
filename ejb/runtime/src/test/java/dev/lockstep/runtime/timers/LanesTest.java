package dev.lockstep.runtime.timers;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LanesTest {

    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void stop() {
        threads.shutdownNow();
    }

    @Test
    void whatArrivesBeforeAThreadDoesMakesItsBatches() {
        Queue<Runnable> calls = new ArrayDeque<>();
        List<List<Integer>> batches = new ArrayList<>();
        Lanes<Integer> lanes = new Lanes<>(2, 3, calls::add, batches::add);

        IntStream.range(0, 5).forEach(item -> lanes.add(List.of(item)));
        assertThat(lanes.enter()).isNull();
        assertThat(lanes.withdraw(1)).isTrue();
        calls.remove().run();

        assertThat(batches).containsExactly(List.of(0, 2, 3), List.of(4));
        assertThat(lanes.withdraw(0)).isFalse();
        assertThat(lanes.enter()).isNotNull();
    }

    @Test
    void aLaneThatNeverEndsHoldsUpNothing() throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        Lanes<Integer> lanes = new Lanes<>(1, 10, threads, batch -> done.countDown());

        assertThat(lanes.enter()).isNotNull();
        lanes.add(List.of(1));

        assertThat(done.await(30, SECONDS)).isTrue();
    }

    @Test
    void eachItemIsWorkedOnOnceHoweverTheThreadsMeet() {
        Queue<Integer> worked = new ConcurrentLinkedQueue<>();
        CountDownLatch all = new CountDownLatch(20_000);
        Lanes<Integer> lanes = new Lanes<>(2, 16, threads, batch -> {
            worked.addAll(batch);
            batch.forEach(item -> all.countDown());
        });

        IntStream.range(0, 20_000).parallel().forEach(item -> {
            try (var passing = lanes.enter()) {
                lanes.add(List.of(item));
            }
        });

        assertThat(Uninterruptibles.awaitUninterruptibly(all, 30, SECONDS)).isTrue();
        assertThat(worked).hasSize(20_000).doesNotHaveDuplicates();
    }
}
