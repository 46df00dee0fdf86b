package dev.lockstep.runtime.messaging;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Turn;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a JMS message group's order when a message's steps outlast the round that took it: because they commit more than
 * once, or failed and are run again. The group's next message waits until that instance waits, faults or ends.
 *
 * <p>Only such a group has a row, and rows are read from memory, so that other messages cost no statement.
 */
@ApplicationScoped
public class Groups implements Chore {
    private record Group(String queue, String name) {
        /** A name may be longer than an index allows. */
        static Group of(Incoming incoming, String name) {
            return new Group(incoming.content().queue(), HexFormat.of().formatHex(Values.fingerprint(name)));
        }
    }

    private final Map<Group, InstanceId> holders = new ConcurrentHashMap<>();

    /** Groups that this node is in the middle of taking. */
    private final Cache<Group, Boolean> current = CacheBuilder.newBuilder()
            .maximumSize(10_000)
            .expireAfterAccess(Duration.ofMillis(250))
            .build();

    @Inject
    Database database;

    @Inject
    Broker broker;

    private boolean mayMove;

    @PostConstruct
    void askBroker() {
        mayMove = broker.isShared();
    }

    boolean isFree(Incoming incoming) {
        String name = incoming.group();
        if (name == null || (holders.isEmpty() && !mayMove)) {
            return true;
        }
        Group group = Group.of(incoming, name);
        if (mayMove && current.getIfPresent(group) == null) {
            // The broker, or its producer, may have moved the group here from another node a moment ago.
            database.list(
                            "select instance_id from lockstep.message_group where queue = ? and name = ?",
                            row -> InstanceId.read(row, "instance_id"),
                            group.queue(),
                            group.name())
                    .forEach(stored -> holders.put(group, stored));
            current.put(group, true);
        }
        InstanceId holder = holders.get(group);
        return holder == null || release(group, holder);
    }

    /** Yields whether the turn has left work, for which the message's group now waits. */
    boolean holdFor(Round round, Incoming incoming, Turn turn) {
        String name = incoming.group();
        if (name == null || turn.instance().status() != Status.RUNNING) {
            return false;
        }
        Group group = Group.of(incoming, name);
        database.update("""
                insert into lockstep.message_group (queue, name, instance_id) values (?, ?, ?)
                on conflict (queue, name) do update set instance_id = excluded.instance_id
                """, group.queue(), group.name(), turn.id());
        round.afterCommit(() -> holders.put(group, turn.id()));
        return true;
    }

    /** Learns what an earlier run or another node left, and forgets groups that have had no further message. */
    @Override
    public void run() {
        database.update("""
                delete from lockstep.message_group where (queue, name) in (
                    select queue, name from lockstep.message_group g
                    where not exists (select from lockstep.instance
                                      where id = g.instance_id and (status = 'running' or setback is not null))
                    for update skip locked)
                """);
        Map<Group, InstanceId> stored = new HashMap<>();
        database.list(
                        "select queue, name, instance_id from lockstep.message_group",
                        row -> Map.entry(
                                new Group(row.getString(1), row.getString(2)), InstanceId.read(row, "instance_id")))
                .forEach(row -> stored.put(row.getKey(), row.getValue()));
        stored.forEach(holders::putIfAbsent);
        holders.forEach((group, holder) -> {
            if (!holder.equals(stored.get(group))) {
                release(group, holder);
            }
        });
    }

    private boolean release(Group group, InstanceId holder) {
        boolean busy = database.exists(
                "select from lockstep.instance where id = ? and (status = 'running' or setback is not null)", holder);
        if (!busy) {
            holders.remove(group, holder);
        }
        return !busy;
    }
}
