package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Tells those who wait, on no thread, that an instance has ended or faulted: at once if on this node, else by polling. */
@ApplicationScoped
public class Endings implements Chore {
    private final Map<InstanceId, Set<CompletableFuture<Boolean>>> watchers = new ConcurrentHashMap<>();

    @Inject
    Database database;

    /** Completes when the instance stops or patience runs out. Look at the instance after this call, not before. */
    // The clean-up cannot fail, and nobody waits for it. Futures are told apart by identity, as they should be.
    @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
    public CompletableFuture<Boolean> watch(InstanceId id, Duration patience) {
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        watchers.compute(id, (same, present) -> {
            Set<CompletableFuture<Boolean>> all = present == null ? new HashSet<>() : present;
            all.add(stopped);
            return all;
        });
        stopped.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .thenRun(() -> watchers.computeIfPresent(id, (same, all) -> {
                    all.remove(stopped);
                    return all.isEmpty() ? null : all;
                }));
        return stopped;
    }

    public void announce(InstanceId id) {
        Set<CompletableFuture<Boolean>> all = watchers.remove(id);
        if (all != null) {
            all.forEach(watcher -> watcher.complete(true));
        }
    }

    /** Ends every wait now, as if its patience had run out. */
    public void answerAll() {
        watchers.keySet().forEach(this::announce);
    }

    @Override
    public void run() {
        if (watchers.isEmpty()) {
            return;
        }
        UUID[] watched = watchers.keySet().stream().map(InstanceId::uuid).toArray(UUID[]::new);
        database.list("""
                        select id from unnest(?) watched (id)
                        where not exists (select from lockstep.instance
                                          where id = watched.id and status in ('running', 'waiting', 'suspended'))
                        """, row -> InstanceId.read(row, "id"), (Object) watched).forEach(this::announce);
    }
}
