package dev.lockstep.runtime.node;

import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Ids;
import dev.lockstep.runtime.storage.Lifeline;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.timers.Threads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** This run of this server. Its heartbeat tells the other nodes that its leases are in good hands. */
@ApplicationScoped
public class Node implements Chore {
    /** A node that has not been heard for this long counts as dead. */
    public static final Duration SILENCE = Duration.ofMillis(3500);

    private final UUID id = Ids.next();
    private volatile Instant startedAt = Instant.MAX;
    private volatile boolean started;
    private volatile boolean reachesDatabase;
    private volatile long beatNanos;
    private volatile long steadyFromNanos;

    @Inject
    Database database;

    @Inject
    Lifeline lifeline;

    @Inject
    Threads threads;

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
        return started && isHeard() && !threads.isStopping();
    }

    /** Whether others' silence means anything. After an outage of the database, they too need time to be heard again. */
    public boolean mayJudgeOthers() {
        return isReady() && System.nanoTime() - steadyFromNanos >= 0;
    }

    @Override
    public void run() {
        try {
            long asked = System.nanoTime();
            lifeline.first("""
                    insert into lockstep.node (id, name, started_at, seen_at) values (?, ?, ?, now())
                    on conflict (id) do update set seen_at = now() returning id
                    """, row -> true, id, settings.nodeName(), startedAt);
            if (!isHeard()) {
                steadyFromNanos = System.nanoTime() + (started ? SILENCE.toNanos() : 0);
            }
            beatNanos = asked;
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

    /** Tells the others that they need not wait for the silence to take over. */
    void leave() {
        lifeline.first("update lockstep.node set stopped_at = now() where id = ? returning id", row -> true, id);
    }

    private boolean isHeard() {
        return reachesDatabase && System.nanoTime() - beatNanos < SILENCE.toNanos();
    }
}
