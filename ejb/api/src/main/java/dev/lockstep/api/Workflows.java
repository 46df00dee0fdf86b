package dev.lockstep.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Starts instances and sends them messages. Inject it in any archive.
 *
 * <p>Called in a transaction, it records the request in that transaction, and the steps run after the commit. Called
 * in none, it runs the instance to its next wait or its end, as the REST call does. Each method throws a kind of
 * {@link WorkflowException}.
 */
public interface Workflows {

    /** Starts an instance. The input is a map, a record or a bean, or null for none. */
    default Instance start(String workflow, @Nullable Object input) {
        return start(workflow, null, input);
    }

    /** A repeat of a key with equal input yields the first instance, and with other input is a conflict. */
    Instance start(String workflow, @Nullable String key, @Nullable Object input);

    default Optional<Instance> send(Recipient to, String name, @Nullable Object body) {
        return send(to, name, body, null);
    }

    /**
     * Sends a message, whose body is anything that a step could return.
     *
     * @param id makes the call safe to repeat: the same id again changes nothing
     * @return the instance, if a {@code receive} took the message at once; empty if it was stored for later
     */
    Optional<Instance> send(Recipient to, String name, @Nullable Object body, @Nullable String id);
}
