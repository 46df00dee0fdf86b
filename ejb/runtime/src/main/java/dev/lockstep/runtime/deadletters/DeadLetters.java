package dev.lockstep.runtime.deadletters;

import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.messaging.Outgoing;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.messaging.Sender;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Entities;
import dev.lockstep.runtime.storage.Ids;
import dev.lockstep.runtime.storage.Page;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.LockMode;
import org.jspecify.annotations.Nullable;

/** Keeps dead letters, in the transaction that gives up on their event. */
@Stateless
public class DeadLetters {
    /** A page ends early when its bodies pass this many bytes. */
    private static final long PAGE_BYTES = 16 * 1024 * 1024;

    @PersistenceContext
    EntityManager entities;

    @Inject
    Database database;

    @Inject
    Queues queues;

    @Inject
    Sender sender;

    @Inject
    EngineClock clock;

    public void add(Outgoing message, String reason) {
        keep(new DeadLetter(message, true, reason, clock.now()));
    }

    /** For an event that no message could bring again. What it held is kept as JSON. */
    public void addUnreplayable(@Nullable Object event, Map<String, @Nullable Object> properties, String reason) {
        keep(new DeadLetter(Outgoing.text("", Json.write(event), properties), false, reason, clock.now()));
    }

    /** Newest first. */
    public Page<DeadLetter> list(Page.Request page) {
        record Sized(UUID id, long bytes) {}
        List<Sized> found = database.list(
                "select id, octet_length(body) from lockstep.dead_letter where id < ? order by id desc limit ?",
                row -> new Sized(row.getObject(1, UUID.class), row.getLong(2)),
                page.before(),
                page.limit() + 1);
        List<UUID> ids = new ArrayList<>();
        for (long bytes = 0; ids.size() < Math.min(page.limit(), found.size()) && bytes < PAGE_BYTES; ) {
            bytes += found.get(ids.size()).bytes();
            ids.add(found.get(ids.size()).id());
        }
        List<DeadLetter> letters = entities.createQuery(
                        "select d from DeadLetter d where d.id in :ids order by d.id desc", DeadLetter.class)
                .setParameter("ids", ids)
                .getResultList();
        return new Page<>(
                letters, ids.size() < found.size() ? ids.get(ids.size() - 1).toString() : null);
    }

    public DeadLetter get(String id) {
        return find(id, LockMode.NONE);
    }

    /** Sends the message again and removes the letter, together. If it fails again it is a new dead letter. */
    public void replay(String id) {
        DeadLetter letter = find(id, LockMode.PESSIMISTIC_WRITE);
        Outgoing message = letter.message();
        if (message == null) {
            throw Refusal.conflict(
                    "No message can bring this event again. Start its workflow by hand, then delete it.");
        }
        String objection = queues.objectionToSending(message.queue());
        if (objection != null) {
            throw Refusal.conflict(objection);
        }
        entities.remove(letter);
        sender.send(List.of(message));
    }

    public void delete(String id) {
        entities.remove(find(id, LockMode.PESSIMISTIC_WRITE));
    }

    /** Written at once, so that the database joins the transaction before any reply is sent. */
    private void keep(DeadLetter letter) {
        entities.persist(letter);
        entities.flush();
        entities.detach(letter);
    }

    private DeadLetter find(String id, LockMode lock) {
        UUID uuid = Ids.parse(id);
        DeadLetter letter = uuid == null ? null : Entities.find(entities, DeadLetter.class, uuid, lock);
        if (letter == null) {
            throw Refusal.notFound("No dead letter has the id '" + id + "'.");
        }
        return letter;
    }
}
