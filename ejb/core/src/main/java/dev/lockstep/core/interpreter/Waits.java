package dev.lockstep.core.interpreter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An instance's open waits, indexed so that no event has to look through them. */
final class Waits {
    private static final Comparator<Wait.Timer> EARLIEST =
            Comparator.comparing(Wait.Timer::until).thenComparingLong(Wait.Timer::id);

    private final Map<Long, Waiter> all = new LinkedHashMap<>();
    private final NavigableSet<Wait.Timer> timers = new TreeSet<>(EARLIEST);
    private final Map<String, Set<Long>> byName = new HashMap<>();
    private final Map<Interest.Correlated, Set<Long>> byCorrelation = new HashMap<>();

    record Waiter(Frame frame, Wait awaited) {}

    /** Waits must be added in the order of their ids, which makes the first of each set the oldest. */
    void add(Frame frame, Wait wait) {
        all.put(wait.id(), new Waiter(frame, wait));
        List<Wait> own = new ArrayList<>(frame.waits.size() + 1);
        own.addAll(frame.waits);
        own.add(wait);
        frame.waits = own;
        if (wait instanceof Wait.Timer timer) {
            timers.add(timer);
            return;
        }
        byName.computeIfAbsent(name(wait), name -> new LinkedHashSet<>()).add(wait.id());
        Interest.Correlated correlated = correlated(wait);
        if (correlated != null) {
            byCorrelation
                    .computeIfAbsent(correlated, key -> new LinkedHashSet<>())
                    .add(wait.id());
        }
    }

    void remove(Frame frame, Wait wait) {
        all.remove(wait.id());
        List<Wait> own = new ArrayList<>(frame.waits);
        own.removeIf(other -> other.id() == wait.id());
        frame.waits = own;
        if (wait instanceof Wait.Timer timer) {
            timers.remove(timer);
            return;
        }
        forget(byName, name(wait), wait);
        Interest.Correlated correlated = correlated(wait);
        if (correlated != null) {
            forget(byCorrelation, correlated, wait);
        }
    }

    List<Wait> list() {
        return all.values().stream().map(Waiter::awaited).toList();
    }

    boolean awaits(String name) {
        return byName.containsKey(name);
    }

    @Nullable
    Interest interest() {
        return byName.isEmpty()
                ? null
                : new Interest(
                        Collections.unmodifiableSet(byName.keySet()),
                        Collections.unmodifiableSet(byCorrelation.keySet()));
    }

    Wait.@Nullable Timer earliestTimer() {
        return timers.isEmpty() ? null : timers.first();
    }

    Waiter waiter(long id) {
        return Objects.requireNonNull(all.get(id));
    }

    Waiter oldestFor(Message message) {
        String correlation = message.correlation();
        Set<Long> ids = correlation == null
                ? byName.get(message.name())
                : byCorrelation.get(new Interest.Correlated(message.name(), correlation));
        if (ids == null) {
            throw new IllegalStateException("The host offered '" + message.name() + "', which nothing waits for.");
        }
        return waiter(ids.iterator().next());
    }

    /** Whether the host keeps a record of it. */
    static boolean concernsHost(Wait wait) {
        return wait instanceof Wait.Receive receive ? receive.correlation() != null : !(wait instanceof Wait.Timer);
    }

    private static String name(Wait wait) {
        return wait instanceof Wait.Receive receive ? receive.name() : Message.answering(wait.id());
    }

    private static Interest.@Nullable Correlated correlated(Wait wait) {
        return wait instanceof Wait.Receive receive && receive.correlation() != null
                ? new Interest.Correlated(receive.name(), receive.correlation())
                : null;
    }

    private static <K> void forget(Map<K, Set<Long>> index, K key, Wait wait) {
        Set<Long> ids = index.get(key);
        if (ids != null && ids.remove(wait.id()) && ids.isEmpty()) {
            index.remove(key);
        }
    }
}
