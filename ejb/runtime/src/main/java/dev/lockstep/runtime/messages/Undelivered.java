package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.ValueCodec;
import dev.lockstep.runtime.deadletters.DeadLetters;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.messaging.Outgoing;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns messages that nobody will read into dead letters, each as the inbox message that would send it again. */
@ApplicationScoped
public class Undelivered implements Chore {
    private static final int BATCH = 50;

    private record Unread(String name, Address to, @Nullable Object body, boolean reply) {}

    @Inject
    Database database;

    @Inject
    DeadLetters deadLetters;

    @Inject
    MessageIds ids;

    @Inject
    Transactions transactions;

    @Inject
    EngineClock clock;

    void refuse(Delivery delivery, String reason) {
        bury(new Unread(delivery.name(), delivery.to(), delivery.body(), false), reason);
    }

    /** For an instance that has ended. Answers that the engine gave itself are simply dropped. */
    public void emptyInbox(Instance instance) {
        Address to = instance.key() == null
                ? new Address.Instance(instance.id().toString())
                : new Address.Key(instance.workflow(), instance.key());
        String reason = "Instance %s was %s before it read this message."
                .formatted(instance.id(), instance.status().label());
        instance.addUnread(-emptyInbox(instance.id(), to, reason));
    }

    public void emptyInboxOfPurged(InstanceId id) {
        emptyInbox(id, new Address.Instance(id.toString()), "Instance " + id + " had ended and was purged.");
        database.update("update lockstep.message set instance_id = null, unrouted = true where instance_id = ?", id);
    }

    private int emptyInbox(InstanceId id, Address to, String reason) {
        int removed = 0;
        List<Unread> batch;
        do {
            // One lent by content since this turn began is not this instance's to bury: its notice passes it on.
            batch = database.list("""
                    with gone as (
                        delete from lockstep.message where id = any (array(
                            select id from lockstep.message
                            where instance_id = ? and correlation is null order by id limit ?))
                        returning *)
                    select * from gone order by id
                    """, row -> unread(row, to), id, BATCH);
            for (Unread unread : batch) {
                if (unread.reply() || !unread.name().startsWith(Message.ANSWER_PREFIX)) {
                    bury(unread, reason);
                }
            }
            removed += batch.size();
        } while (batch.size() == BATCH);
        return removed;
    }

    @Override
    public Duration period() {
        return Duration.ofSeconds(5);
    }

    /** Gives up on messages whose instance never came. */
    @Override
    public void run() {
        Instant now = clock.now();
        int expired;
        do {
            expired = transactions.inNew(() -> expire(now));
        } while (expired == BATCH);
        database.update("delete from lockstep.business_key where instance_id is null and expires_at <= ?", now);
        ids.forgetExpired(now);
    }

    private int expire(Instant now) {
        List<Unread> expired = database.list("""
                delete from lockstep.message where id = any (array(
                    select id from lockstep.message where instance_id is null and expires_at <= ?
                    order by expires_at limit ? for update skip locked))
                returning *
                """, row -> unread(row, address(row)), now, BATCH);
        expired.forEach(unread ->
                bury(unread, "No instance came for this message within " + Deliveries.KEPT.toHours() + " hours."));
        return expired.size();
    }

    private void bury(Unread unread, String reason) {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        if (!unread.reply()) {
            properties.put("message", unread.name());
        }
        if (unread.to() instanceof Address.Instance instance) {
            properties.put("instance", instance.id());
        } else if (unread.to() instanceof Address.Key key) {
            properties.put("workflow", key.workflow());
            properties.put("key", key.key());
        } else if (unread.to() instanceof Address.Correlation content) {
            properties.put("correlation", content.value());
            if (content.workflow() != null) {
                properties.put("workflow", content.workflow());
            }
        }
        String queue = unread.reply() ? Queues.REPLIES : Queues.INBOX;
        deadLetters.add(Outgoing.text(queue, Json.write(unread.body()), properties), reason);
    }

    private static Address address(ResultSet row) throws SQLException {
        return Delivery.address(null, row.getString("workflow"), row.getString("key"), row.getString("correlation"));
    }

    private static Unread unread(ResultSet row, Address to) throws SQLException {
        return new Unread(row.getString("name"), to, ValueCodec.decode(row.getBytes("body")), row.getBoolean("reply"));
    }
}
