package dev.lockstep.runtime.beans;

import jakarta.persistence.EntityManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * The entity managers that users' beans have opened in a transaction. Flushing them after each step shows the next
 * step's SQL what JPA wrote, and clearing them makes the next bean read what that SQL wrote.
 *
 * <p>JPA has no way to list them, but WildFly keeps each as a resource of the transaction, under its unit's name. A
 * unit that the step did not use costs one look-up.
 */
final class PersistenceContexts {
    private static final ClassValue<Method> GETTER = new ClassValue<>() {
        @Override
        protected Method computeValue(Class<?> holder) {
            try {
                return holder.getMethod("get", Class.class);
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException("This WildFly keeps entity managers in an unknown way.", e);
            }
        }
    };

    private static volatile Lazy<List<String>> units = new Lazy<>(ServerServices::usersPersistenceUnits);

    private final List<EntityManager> open = new ArrayList<>();

    private PersistenceContexts() {}

    /** An archive has come or gone. */
    static void forgetUnits() {
        units = new Lazy<>(ServerServices::usersPersistenceUnits);
    }

    static PersistenceContexts of(TransactionSynchronizationRegistry transaction) throws ReflectiveOperationException {
        PersistenceContexts contexts = new PersistenceContexts();
        for (String unit : units.get()) {
            Object held = transaction.getResource(unit);
            if (held != null && !(held instanceof EntityManager)) {
                held = GETTER.get(held.getClass()).invoke(held, EntityManager.class);
            }
            if (held instanceof EntityManager manager && manager.isJoinedToTransaction()) {
                contexts.open.add(manager);
            }
        }
        return contexts;
    }

    void flush() {
        open.forEach(EntityManager::flush);
    }

    void clear() {
        open.forEach(EntityManager::clear);
    }
}
