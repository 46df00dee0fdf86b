package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message that a {@code send} or {@code request} step put on a queue. */
public final class SentMessage extends Call {
    private final World world;
    private final Effect.Send effect;

    SentMessage(World world, Row row, Instant at, Effect.Send effect) {
        super(row, at);
        this.world = world;
        this.effect = effect;
    }

    public String queue() {
        return effect.queue();
    }

    public String text() {
        return effect.text();
    }

    /** The text, read as JSON. */
    public @Nullable Object body() {
        return Json.parse(text());
    }

    /** One member of the body. */
    public @Nullable Object body(String name) {
        return member(body(), "the message's body", name);
    }

    public Map<String, @Nullable Object> properties() {
        return effect.properties();
    }

    /** Answers a {@code request}. A reply that comes too late, or a second one, becomes a dead letter. */
    public void reply(@Nullable Object body) {
        world.post.reply(row, replyWait(), Stubs.overTheWire(body));
        world.agenda.settle();
    }

    long replyWait() {
        Long wait = effect.replyWait();
        if (wait == null) {
            throw new Refused(
                    "Nothing waits for a reply to " + this + ", because a 'send' step sent it, not a 'request'.");
        }
        return wait;
    }

    @Override
    public String toString() {
        return Values.quote(text()) + " on " + queue();
    }
}
