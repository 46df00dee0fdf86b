package dev.lockstep.runtime.timers;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Runs each {@link Chore} at its period. */
@ApplicationScoped
public class Chores {
    private record Scheduled(Job job, long seconds) {}

    private final AtomicLong ticks = new AtomicLong();
    private volatile List<Scheduled> scheduled = List.of();

    @Inject
    @Any
    Instance<Chore> chores;

    @Inject
    Threads threads;

    public void start() {
        scheduled = chores.handlesStream()
                .map(handle -> {
                    Chore chore = handle.get();
                    String name = handle.getBean().getBeanClass().getSimpleName();
                    return new Scheduled(
                            new Job(name, chore::run, threads), chore.period().toSeconds());
                })
                .toList();
        tick();
    }

    void tick() {
        long second = ticks.getAndIncrement();
        for (Scheduled chore : scheduled) {
            if (second % chore.seconds() == 0) {
                chore.job().request();
            }
        }
    }
}
