package dev.lockstep.runtime.timers;

import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.node.Node;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.turns.Sharing;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the instances that are due or have a notice, hands them to {@link Sweeps}, and sets the alarm for the next. */
@ApplicationScoped
public class Dispatcher {
    /** How many instances the node's threads may have in hand. The rest stay in the database, for any node. */
    private static final int CAPACITY = 2000;

    /** What falls due later than this is found by the alarm's next tick. */
    private static final Duration HORIZON = Alarm.TICK.multipliedBy(2);

    private record Due(InstanceId id, String workflow, int version, boolean careful, Instant at, long revision) {}

    private volatile @Nullable Job job;
    private volatile Instant alarmAt = Instant.MIN;
    private volatile boolean backlog;

    @Inject
    Database database;

    @Inject
    Definitions definitions;

    @Inject
    Sharing sharing;

    @Inject
    Claims claims;

    @Inject
    Sweeps sweeps;

    @Inject
    Threads threads;

    @Inject
    Alarm alarm;

    @Inject
    EngineClock clock;

    @Inject
    Node node;

    public void start() {
        job = new Job("Finding due work", this::dispatch, threads);
        ring();
    }

    /** Looks for work now. */
    public void ring() {
        Job started = job;
        if (started != null) {
            started.request();
        }
    }

    /** Told of each instance that this node commits and does not carry on. One that is due needs no looking for. */
    public void expect(Instance instance) {
        Instant due = instance.dueAt();
        boolean free = job != null && !backlog && hasRoom() && !threads.isStopping();
        if (!free || due == null || due.isAfter(clock.now())) {
            expect(due);
        } else if (claims.claim(instance.id(), instance.revision())) {
            List<InstanceId> shared = new ArrayList<>();
            hand(
                    new Due(
                            instance.id(),
                            instance.workflow(),
                            instance.version(),
                            instance.isCareful(),
                            due,
                            instance.revision()),
                    shared);
            sweeps.share(shared);
        }
    }

    /** Told of each due time that this node commits. */
    public void expect(@Nullable Instant due) {
        if (due == null) {
            return;
        }
        Instant now = clock.now();
        if (!due.isAfter(now) || needsAlarm(due, now)) {
            ring();
        }
    }

    /** Ends a claim on an instance, which its holder left like this. */
    public void release(Instance left) {
        release(left.id(), left.revision(), left.dueAt());
    }

    /** Ends a claim on an instance of which the holder knows nothing, to look at it again at the given time. */
    public void release(InstanceId id, Instant next) {
        release(id, -1, next);
    }

    private void release(InstanceId id, long seen, @Nullable Instant due) {
        if (claims.release(id, seen) || (backlog && hasRoom())) {
            ring();
        } else {
            expect(due);
        }
    }

    private boolean hasRoom() {
        return claims.size() <= CAPACITY / 2;
    }

    private boolean needsAlarm(Instant due, Instant now) {
        Instant set = alarmAt;
        return due.isBefore(now.plus(HORIZON)) && (due.isBefore(set) || !set.isAfter(now));
    }

    private void dispatch() {
        boolean behind = backlog;
        // Before looking for room, so that whoever makes some from now on rings.
        backlog = true;
        if (!hasRoom() || threads.isStopping()) {
            return;
        }
        backlog = behind;
        Instant now = clock.now();
        List<Due> found = find(now);
        backlog = found.size() >= CAPACITY;
        Instant next = null;
        List<InstanceId> shared = new ArrayList<>();
        for (Due due : found) {
            if (due.at().isAfter(now)) {
                next = due.at();
            } else if (sweeps.isResting(due.id())) {
                next = next == null ? now.plus(Sweeps.REST) : next;
            } else if (claims.claim(due.id(), due.revision())) {
                hand(due, shared);
            }
        }
        sweeps.share(shared);
        if (next != null) {
            setAlarm(next, now);
        }
    }

    private void hand(Due due, List<InstanceId> shared) {
        Deployed deployed = definitions.ifLoaded(due.workflow(), due.version());
        // What was due before this node started may be what killed its last run. Going carefully counts the attempts.
        boolean suspect = due.at().isBefore(node.startedAt())
                && (deployed == null || !deployed.beans().isEmpty());
        if (deployed != null && !due.careful() && !suspect && sharing.allows(deployed)) {
            shared.add(due.id());
        } else {
            threads.turns().execute(() -> sweeps.alone(due.id(), suspect));
        }
    }

    private void setAlarm(Instant due, Instant now) {
        if (needsAlarm(due, now)) {
            alarmAt = due;
            alarm.ringIn(Duration.between(clock.now(), due));
        }
    }

    /** What is due, then what has a notice, then the one that falls due next. */
    private List<Due> find(Instant now) {
        return database.list(
                """
                (select id, workflow, version, careful, due_at, revision from lockstep.instance
                 where due_at <= ? order by due_at limit ?)
                union all
                (select n.id, coalesce(i.workflow, ''), i.version, i.careful, ?, ?
                 from (select distinct instance_id as id from lockstep.notice limit ?) n
                 left join lateral (select * from lockstep.instance where id = n.id limit 1) i on true)
                union all
                (select id, workflow, version, careful, due_at, revision from lockstep.instance
                 where due_at > ? order by due_at limit 1)
                """,
                row -> new Due(
                        InstanceId.read(row, "id"),
                        row.getString("workflow"),
                        row.getInt("version"),
                        row.getInt("careful") > 0,
                        Objects.requireNonNull(Columns.instant(row, "due_at")),
                        row.getLong("revision")),
                now,
                CAPACITY,
                now,
                Claims.ANY_REVISION,
                CAPACITY,
                now);
    }
}
