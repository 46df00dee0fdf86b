package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Interest;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.Wait;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Messages that are addressed by content, and the waits for them. A message stays here until it is taken, meant for
 * the oldest waiter that no older message is meant for, so one that a waiter leaves unread passes to the next.
 */
final class Correlations {
    private record Offer(Message message, Address.Correlation address) {}

    private record Waiter(Row row, long waitId) {}

    private static final class Meeting {
        final Map<Long, Offer> offers = new TreeMap<>();
        final Map<Long, Waiter> waiters = new TreeMap<>();
    }

    private final World world;
    private final Map<Interest.Correlated, Meeting> meetings = new HashMap<>();
    private long subscribed;

    Correlations(World world) {
        this.world = world;
    }

    void offer(Message message, Address.Correlation address) {
        Meeting meeting = meeting(message.name(), address.value());
        world.journal.put(meeting.offers, message.id(), new Offer(message, address));
        wakeReaders(meeting);
        expireLater(meeting, message);
    }

    void subscribe(Row row, Wait.Receive wait) {
        world.journal.put(meeting(wait.name(), wait.correlation()).waiters, ++subscribed, new Waiter(row, wait.id()));
    }

    void unsubscribe(Row row, Wait.Receive wait) {
        Meeting meeting = meeting(wait.name(), wait.correlation());
        Waiter leaving = new Waiter(row, wait.id());
        meeting.waiters.entrySet().stream()
                .filter(waiter -> waiter.getValue().equals(leaving))
                .map(Map.Entry::getKey)
                .findFirst()
                .ifPresent(order -> world.journal.remove(meeting.waiters, order));
        wakeReaders(meeting);
    }

    @Nullable
    Message oldestFor(Row row, Set<Interest.Correlated> interests) {
        return interests.stream()
                .flatMap(interest -> readers(meeting(interest.name(), interest.correlation())).entrySet().stream())
                .filter(reading -> reading.getValue().equals(row))
                .map(Map.Entry::getKey)
                .min(Comparator.comparingLong(Message::id))
                .orElse(null);
    }

    void take(Message message) {
        world.journal.remove(meeting(message.name(), message.correlation()).offers, message.id());
    }

    /** Whom each message is meant for now. */
    private static Map<Message, Row> readers(Meeting meeting) {
        Map<Message, Row> readers = new LinkedHashMap<>();
        Set<Waiter> served = new HashSet<>();
        for (Offer offer : meeting.offers.values()) {
            String only = offer.address.workflow();
            for (Waiter waiter : meeting.waiters.values()) {
                if ((only == null || only.equals(waiter.row.workflow)) && served.add(waiter)) {
                    readers.put(offer.message, waiter.row);
                    break;
                }
            }
        }
        return readers;
    }

    private void wakeReaders(Meeting meeting) {
        readers(meeting).values().forEach(world.agenda::wake);
    }

    private void expireLater(Meeting meeting, Message message) {
        world.agenda.at(world.agenda.now().plus(Post.PATIENCE), () -> {
            if (readers(meeting).containsKey(message)) {
                // A suspended or faulted instance keeps its messages.
                expireLater(meeting, message);
            } else if (meeting.offers.remove(message.id()) != null) {
                world.bury(
                        message.name(),
                        message.body(),
                        "Nothing waited for the correlation '" + message.correlation() + "' within a day.");
            }
        });
    }

    private Meeting meeting(String name, @Nullable String correlation) {
        return meetings.computeIfAbsent(
                new Interest.Correlated(name, Objects.requireNonNull(correlation)), key -> new Meeting());
    }
}
