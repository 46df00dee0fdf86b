package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.messages.MessageIds;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Purges ended instances whose {@code retain} has run out, in small transactions so that no start waits long. */
@ApplicationScoped
public class Retention implements Chore {
    private static final int BATCH = 200;

    @Inject
    Database database;

    @Inject
    Transactions transactions;

    @Inject
    MessageIds messageIds;

    @Inject
    EngineClock clock;

    @Override
    public Duration period() {
        return Duration.ofSeconds(2);
    }

    @Override
    public void run() {
        int purged;
        do {
            purged = transactions.inNew(this::purge);
        } while (purged == BATCH);
    }

    private int purge() {
        record Purged(
                InstanceId id, String workflow, @Nullable String key, boolean ownsAddress) {}
        List<Purged> purged = database.list(
                """
                with gone as (
                    delete from lockstep.instance where id = any (array(
                        select id from lockstep.instance i
                        where purge_at <= ? and not exists (select from lockstep.notice where instance_id = i.id)
                        order by purge_at limit ? for update skip locked))
                    returning id, workflow, key, labels),
                labels as (
                    delete from lockstep.label l using gone
                    where l.label = any (gone.labels) and l.workflow = gone.workflow and l.instance_id = gone.id),
                former as (delete from lockstep.former_key where instance_id = any (array(select id from gone))),
                history as (delete from lockstep.history where instance_id = any (array(select id from gone))),
                parts as (delete from lockstep.state_part where instance_id = any (array(select id from gone))),
                once as (delete from lockstep.idempotency_key where instance_id = any (array(select id from gone))),
                keys as (
                    delete from lockstep.business_key k using gone
                    where k.workflow = gone.workflow and k.key = gone.key and k.instance_id = gone.id
                    returning k.instance_id)
                select id, workflow, key, key is null or id in (select instance_id from keys) from gone
                """,
                row -> new Purged(InstanceId.read(row, "id"), row.getString(2), row.getString(3), row.getBoolean(4)),
                clock.now(),
                BATCH);
        // A key that has been used again keeps its message ids, for the instance that has it now.
        messageIds.forget(purged.stream()
                .filter(Purged::ownsAddress)
                .map(gone -> MessageIds.address(gone.id(), gone.workflow(), gone.key()))
                .toList());
        return purged.size();
    }
}
