package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts messages and answers into instances' inboxes, and makes dead letters of those that nobody will read. */
final class Post {
    /** How long a message is kept for an instance or a correlation that does not exist yet. */
    static final Duration PATIENCE = Duration.ofHours(24);

    private static final String REPLY = "reply";

    private record Early(Address.Key key, Message message) {}

    private final World world;
    private final Map<Long, Early> early = new TreeMap<>();
    private long accepted;

    Post(World world) {
        this.world = world;
    }

    /** Throws {@link Refused} for an ended instance, and {@link BadValue} for an unknown instance or workflow. */
    void deliver(String name, @Nullable Object body, Address to) {
        if (name.isEmpty() || name.startsWith(Message.ANSWER_PREFIX)) {
            throw new Refused("A message's name cannot be empty or start with '" + Message.ANSWER_PREFIX + "'.");
        }
        String correlation = to instanceof Address.Correlation content ? content.value() : null;
        Message message = new Message(++accepted, name, correlation, body, null, false, world.agenda.now());
        if (to instanceof Address.Correlation content) {
            if (content.workflow() != null) {
                world.workflows.requireKnown(content.workflow());
            }
            world.correlations.offer(message, content);
        } else if (to instanceof Address.Key key) {
            world.workflows.requireKnown(key.workflow());
            deliverByKey(message, key);
        } else if (to instanceof Address.Instance instance) {
            Row row = world.instances.withId(instance.id());
            if (row == null) {
                throw new BadValue("There is no instance " + Values.quote(instance.id()) + ".");
            }
            accept(row, message);
        }
    }

    void handOverEarly(Address.Key key, Row row) {
        for (Early kept : List.copyOf(early.values())) {
            if (kept.key.equals(key)) {
                world.journal.remove(early, kept.message.id());
                accept(row, kept.message);
            }
        }
    }

    /** Whether the wait is open, and has no answer yet. */
    boolean awaitsAnswer(Row row, long wait) {
        return row.waits.containsKey(wait) && answerTo(row, wait) == null;
    }

    void answer(Row row, long wait, @Nullable Object body) {
        store(row, new Message(++accepted, Message.answering(wait), null, body, null, false, world.agenda.now()));
    }

    void fail(Row row, long wait, StepError failure) {
        store(
                row,
                new Message(
                        ++accepted,
                        Message.answering(wait),
                        null,
                        null,
                        failure.error(),
                        !failure.isHarmless(),
                        world.agenda.now()));
    }

    void reply(Row row, long wait, @Nullable Object body) {
        if (awaitsAnswer(row, wait)) {
            answer(row, wait, body);
        } else {
            world.bury(REPLY, body, row + " no longer waits for this reply.");
        }
    }

    /** The wait has closed, so an answer that is still unread came too late. */
    void dropAnswer(Row row, Wait wait) {
        Message late = answerTo(row, wait.id());
        if (late != null) {
            world.journal.remove(row.inbox, late.id());
            if (wait instanceof Wait.Reply) {
                reply(row, wait.id(), late.body());
            }
        }
    }

    void buryUnread(Row row) {
        row.inbox.values().stream()
                .filter(message -> !message.name().startsWith(Message.ANSWER_PREFIX))
                .forEach(message -> world.bury(message.name(), message.body(), row + " ended without reading it."));
        row.inbox.clear();
    }

    private void deliverByKey(Message message, Address.Key key) {
        Row row = world.instances.withKey(key);
        if (row != null) {
            accept(row, message);
            return;
        }
        world.journal.put(early, message.id(), new Early(key, message));
        world.agenda.at(message.acceptedAt().plus(PATIENCE), () -> {
            if (early.remove(message.id()) != null) {
                world.bury(
                        message.name(),
                        message.body(),
                        "No instance of " + key.workflow() + " with the key '" + key.key() + "' started within a day.");
            }
        });
    }

    private void accept(Row row, Message message) {
        if (row.status().isEnded()) {
            throw Refused.ended(row);
        }
        world.record(row, "message", null, message.name());
        store(row, message);
    }

    private void store(Row row, Message message) {
        world.journal.put(row.inbox, message.id(), message);
        world.agenda.wake(row);
    }

    private static @Nullable Message answerTo(Row row, long wait) {
        String name = Message.answering(wait);
        return row.inbox.values().stream()
                .filter(message -> message.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
