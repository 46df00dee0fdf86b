package dev.lockstep.runtime.storage;

import jakarta.persistence.EntityManager;
import org.hibernate.LockMode;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/**
 * Loads an entity by its key. Use this instead of {@link EntityManager#find}, which in Hibernate also yields null when the
 * statement fails and dooms the transaction: a lost connection would pass for a missing row.
 */
public final class Entities {
    private Entities() {}

    public static <T> @Nullable T find(EntityManager entities, Class<T> type, Object key) {
        return entities.unwrap(Session.class).get(type, key);
    }

    public static <T> @Nullable T find(EntityManager entities, Class<T> type, Object key, LockMode lock) {
        return entities.unwrap(Session.class).get(type, key, lock);
    }
}
