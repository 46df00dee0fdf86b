package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.runtime.engine.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A request to deliver a message.
 *
 * @param id makes it safe to repeat
 * @param ifRevision refuses the message if its instance is at any other
 * @param reason why it is sent, for the history
 */
public record Delivery(
        String name,
        @Nullable Object body,
        Address to,
        @Nullable String id,
        String actor,
        @Nullable Long ifRevision,
        @Nullable String reason) {

    private static final int LONGEST = 500;

    public Delivery {
        requireUsable("A message's name", name);
        if (name.startsWith(Message.ANSWER_PREFIX)) {
            throw Refusal.invalid("A message's name cannot start with '" + Message.ANSWER_PREFIX + "'.");
        }
        if (id != null) {
            requireUsable("A message's id", id);
        }
        if (reason != null) {
            requireUsable("A message's reason", reason);
        }
        if (to instanceof Address.Key key) {
            requireUsable("A key", key.key());
        } else if (to instanceof Address.Correlation correlation) {
            requireUsable("A correlation", correlation.value());
            if (ifRevision != null) {
                throw Refusal.invalid("If-Match is about one instance. Address the message by 'instance' or 'key'.");
            }
        }
    }

    public Delivery(
            String name,
            @Nullable Object body,
            Address to,
            @Nullable String id,
            String actor,
            @Nullable Long ifRevision) {
        this(name, body, to, id, actor, ifRevision, null);
    }

    /** What the history says of it. */
    String note() {
        return reason == null ? name : name + ": " + reason;
    }

    /** The one address among the parts that a sender may give. */
    public static Address address(
            @Nullable String instance, @Nullable String workflow, @Nullable String key, @Nullable String correlation) {
        if (instance != null && key == null && correlation == null) {
            return new Address.Instance(instance);
        }
        if (key != null && workflow != null && instance == null && correlation == null) {
            return new Address.Key(workflow, key);
        }
        if (correlation != null && instance == null && key == null) {
            return new Address.Correlation(correlation, workflow);
        }
        throw Refusal.invalid(
                "A message needs exactly one address: 'instance', or 'workflow' with 'key', or 'correlation'.");
    }

    private static void requireUsable(String what, String text) {
        if (text.isEmpty() || text.length() > LONGEST || text.indexOf('\0') >= 0) {
            throw Refusal.invalid(what + " must be 1 to " + LONGEST + " characters, none of them NUL.");
        }
    }
}
