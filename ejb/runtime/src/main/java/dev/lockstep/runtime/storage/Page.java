package dev.lockstep.runtime.storage;

import dev.lockstep.runtime.engine.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A stretch of a list. {@code next} is the {@code after} of the stretch that follows, or null at the end. */
public record Page<T>(List<T> items, @Nullable String next) {

    /** Which stretch is wanted. */
    public record Request(int limit, @Nullable String after) {
        public static final int DEFAULT_LIMIT = 50;
        public static final int MAX_LIMIT = 1000;

        public Request {
            if (limit < 1 || limit > MAX_LIMIT) {
                throw Refusal.invalid("'limit' must be from 1 to " + MAX_LIMIT + ", not " + limit + ".");
            }
        }

        /** The id below which a newest-first list goes on. */
        public UUID before() {
            UUID id = after == null ? new UUID(-1, -1) : Ids.parse(after);
            if (id == null) {
                throw badCursor();
            }
            return id;
        }

        /** The number above which a numbered list goes on. */
        public long afterNumber() {
            try {
                return after == null ? 0 : Long.parseLong(after);
            } catch (NumberFormatException e) {
                throw badCursor();
            }
        }

        /** Cuts to the limit. Fetch one more than that, to learn whether the list goes on. */
        public <T> Page<T> cut(List<T> found, Function<T, Object> cursor) {
            return found.size() <= limit
                    ? new Page<>(found, null)
                    : new Page<>(
                            found.subList(0, limit),
                            cursor.apply(found.get(limit - 1)).toString());
        }

        private static Refusal badCursor() {
            return Refusal.invalid("'after' must be the 'next' of an earlier page of the same list.");
        }
    }

    public Map<String, @Nullable Object> toValue(Function<T, Object> item) {
        Map<String, @Nullable Object> value = new LinkedHashMap<>();
        value.put("items", items.stream().map(item).toList());
        value.put("next", next);
        return value;
    }
}
