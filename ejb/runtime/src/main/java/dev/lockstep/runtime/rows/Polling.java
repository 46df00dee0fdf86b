package dev.lockstep.runtime.rows;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.timers.Job;
import dev.lockstep.runtime.timers.Threads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Asks each watched database for events, with one small query. It cannot be told instead: a transaction that has used
 * NOTIFY cannot be prepared. Every database and every watch has a job of its own, so that none holds up another.
 */
@ApplicationScoped
public class Polling implements Chore {
    private static final Duration INTERVAL = Duration.ofMillis(20);

    /** Longer than the chore's period, so that the next spell is always asked for before this one ends. */
    private static final int POLLS_IN_A_SPELL = 100;

    private final Map<Optional<String>, Job> polls = new ConcurrentHashMap<>();
    private final Map<UUID, Job> drains = new ConcurrentHashMap<>();
    private volatile Map<Optional<String>, List<UUID>> byDatasource = Map.of();

    @Inject
    Watches watches;

    @Inject
    Drain drain;

    @Inject
    Threads threads;

    @Override
    public synchronized void run() {
        List<Watch> all = watches.reachable();
        for (Watch watch : all) {
            drains.computeIfAbsent(
                    watch.id(), id -> new Job("The row trigger of " + watch.workflow(), () -> drain.all(id), threads));
        }
        drains.keySet().retainAll(Set.copyOf(all.stream().map(Watch::id).toList()));
        byDatasource = all.stream()
                .collect(groupingBy(watch -> Optional.ofNullable(watch.datasource()), mapping(Watch::id, toList())));
        for (Optional<String> datasource : byDatasource.keySet()) {
            String name =
                    "Looking for changed rows" + datasource.map(" in "::concat).orElse("");
            polls.computeIfAbsent(datasource, key -> new Job(name, () -> poll(key), threads))
                    .request();
        }
    }

    /** Finds a new watch now, and not at the chore's next time. */
    void lookAgain() {
        new Job("Finding new row triggers", this::run, threads).request();
    }

    private void poll(Optional<String> datasource) {
        for (int i = 0; i < POLLS_IN_A_SPELL && !threads.isStopping(); i++) {
            List<UUID> ids = byDatasource.get(datasource);
            if (ids == null) {
                return;
            }
            for (UUID pending : watches.in(datasource.orElse(null), open -> new WatchedDatabase(open).pending(ids))) {
                Optional.ofNullable(drains.get(pending)).ifPresent(Job::request);
            }
            Uninterruptibles.sleepUninterruptibly(INTERVAL);
        }
    }
}
