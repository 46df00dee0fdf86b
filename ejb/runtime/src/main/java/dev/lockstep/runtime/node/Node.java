package dev.lockstep.runtime.node;

import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Ids;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.UUID;

/** This run of this server. Its heartbeat tells the other nodes that its leases are in good hands. */
@ApplicationScoped
public class Node implements Chore {
    private final UUID id = Ids.next();
    private volatile Instant startedAt = Instant.MAX;
    private volatile boolean started;
    private volatile boolean reachesDatabase;

    @Inject
    Database database;

    @Inject
    Settings settings;

    @Inject
    EngineClock clock;

    public UUID id() {
        return id;
    }

    public Instant startedAt() {
        return startedAt;
    }

    public boolean isStarted() {
        return started;
    }

    /** Whether the node can take work. */
    public boolean isReady() {
        return started && reachesDatabase;
    }

    @Override
    public void run() {
        try {
            database.update("""
                    insert into lockstep.node (id, name, started_at, seen_at) values (?, ?, ?, now())
                    on conflict (id) do update set seen_at = now()
                    """, id, settings.nodeName(), startedAt);
            reachesDatabase = true;
        } catch (RuntimeException e) {
            reachesDatabase = false;
            throw e;
        }
    }

    void start() {
        startedAt = clock.now();
        run();
        database.update("""
                delete from lockstep.node n
                where seen_at < now() - interval '1 day' and not exists (select from lockstep.lease where node_id = n.id)
                """);
        started = true;
    }

    void stop() {
        started = false;
    }
}
