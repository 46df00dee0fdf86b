package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Interest;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.messages.MessageStore.Envelope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An instance's unread messages during one turn: those stored, read a page at a time, and after them those offered in
 * this turn. An instance whose row counts no unread message costs no query.
 */
public final class Inbox {
    private static final int PAGE = 64;

    private final MessageStore store;
    private final Instance instance;

    /** By ids below zero, which no stored message has. */
    private final Map<Long, Mail> offered = new LinkedHashMap<>();

    private long lastOffer;

    /** The oldest stored messages of the names asked for, up to the id {@link #readTo}. */
    private final List<Envelope> known = new ArrayList<>();

    private Set<String> asked = Set.of();
    private long readTo;
    private boolean readAll;

    public Inbox(MessageStore store, Instance instance) {
        this.store = store;
        this.instance = instance;
    }

    public void offer(Mail mail) {
        offered.put(--lastOffer, mail);
    }

    @SuppressWarnings("ReferenceEquality") // two messages that say the same are still two
    public boolean holds(Mail mail) {
        return offered.values().stream().anyMatch(held -> held == mail);
    }

    /** A stored message has just been given to this instance. */
    public void grew() {
        instance.addUnread(1);
        asked = Set.of();
    }

    public @Nullable Message oldest(Interest interest) {
        Envelope stored = instance.unread() <= 0 || interest.names().isEmpty() ? null : oldestStored(interest);
        if (stored != null) {
            return store.read(stored.id());
        }
        for (Map.Entry<Long, Mail> offer : offered.entrySet()) {
            Mail mail = offer.getValue();
            if (interest.names().contains(mail.name())) {
                return new Message(
                        offer.getKey(),
                        mail.name(),
                        null,
                        mail.body(),
                        mail.error(),
                        mail.outcomeUnknown(),
                        mail.acceptedAt());
            }
        }
        return null;
    }

    public void take(Message message) {
        if (offered.remove(message.id()) == null) {
            store.remove(message.id());
            known.removeIf(envelope -> envelope.id() == message.id());
            instance.addUnread(-1);
        }
    }

    /** Stores what was offered and not taken. */
    public void storeOffered() {
        for (Mail mail : offered.values()) {
            store.store(instance.id(), mail);
            instance.addUnread(1);
        }
    }

    private @Nullable Envelope oldestStored(Interest interest) {
        if (!asked.containsAll(interest.names())) {
            asked = new HashSet<>(interest.names());
            known.clear();
            readTo = 0;
            readAll = false;
        }
        for (int i = 0; i < known.size() || readMore(); i++) {
            Envelope envelope = known.get(i);
            if (envelope.correlation() == null
                    ? interest.names().contains(envelope.name())
                    : interest.correlated()
                            .contains(new Interest.Correlated(envelope.name(), envelope.correlation()))) {
                return envelope;
            }
        }
        return null;
    }

    private boolean readMore() {
        if (readAll) {
            return false;
        }
        // Sending the names costs as much as reading as many envelopes.
        int limit = Math.max(PAGE, asked.size());
        List<Envelope> page = store.envelopes(instance.id(), asked, readTo, limit);
        readAll = page.size() < limit;
        known.addAll(page);
        if (!page.isEmpty()) {
            readTo = page.get(page.size() - 1).id();
        }
        return !page.isEmpty();
    }
}
