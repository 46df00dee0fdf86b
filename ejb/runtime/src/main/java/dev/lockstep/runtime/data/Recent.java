package dev.lockstep.runtime.data;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Remembers for a moment what a database said about its schema, which may change without notice. */
final class Recent<K, V> {
    private static final long FRESH_NANOS = Duration.ofSeconds(2).toNanos();
    private static final int MOST = 2000;

    interface Question<V> {
        V ask() throws SQLException;
    }

    private record Answer<V>(V value, long at) {}

    private final Map<K, Answer<V>> answers = new ConcurrentHashMap<>();

    V get(K key, Question<V> question) throws SQLException {
        V known = ifFresh(key);
        if (known != null) {
            return known;
        }
        V value = question.ask();
        if (answers.size() >= MOST) {
            answers.clear();
        }
        answers.put(key, new Answer<>(value, System.nanoTime()));
        return value;
    }

    @Nullable
    V ifFresh(K key) {
        Answer<V> known = answers.get(key);
        return known != null && System.nanoTime() - known.at < FRESH_NANOS ? known.value : null;
    }

    void forget(K key) {
        answers.remove(key);
    }
}
