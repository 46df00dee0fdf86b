package dev.lockstep.runtime.messaging;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.deadletters.DeadLetters;
import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.turns.Failures;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import dev.lockstep.runtime.turns.Turn;
import jakarta.ejb.MessageDrivenContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Handles a JMS message in the transaction that consumes it, whoever holds that transaction. A message that can never be
 * handled becomes a dead letter at once.
 */
@ApplicationScoped
public class Consumption {
    private static final System.Logger LOG = System.getLogger(Consumption.class.getName());
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int LONGEST_PAUSES = 50;

    @Inject
    Rounds rounds;

    @Inject
    Engine engine;

    @Inject
    DeadLetters deadLetters;

    @Inject
    Queues queues;

    /**
     * For a message-driven bean, whose transaction cannot be run again in place. When it fails the broker delivers the
     * message again, and a message that has come before is only stored, with its instance runnable: so it is taken once,
     * and a step's error is the instance's.
     */
    void consume(Message message, String queue, MessageDrivenContext context, Entrance entrance) {
        int deliveries = 1;
        try {
            Incoming incoming = Incoming.read(message, queue);
            deliveries = incoming.deliveries();
            rounds.inCurrent(Terms.of(deliveries > 1 ? Terms.Mode.SALVAGE : Terms.Mode.FREE), round -> {
                take(round, incoming, entrance);
                return round;
            });
        } catch (JMSException | RuntimeException failure) {
            context.setRollbackOnly();
            if (deliveries > 1) {
                backOff(queue, deliveries, failure);
            }
        }
    }

    /** The broker redelivers at once, so the pause between tries is made here. */
    static void backOff(String queue, int deliveries, Exception failure) {
        if (Failures.passingReason(failure) == null) {
            LOG.log(Level.ERROR, "A message on " + queue + " could not be stored", failure);
        }
        Uninterruptibles.sleepUninterruptibly(PAUSE.multipliedBy(Math.min(deliveries, LONGEST_PAUSES)));
    }

    /** Yields the turn that the message set off, if any. */
    @Nullable
    Turn take(Round round, Incoming incoming, Entrance entrance) {
        Outcome outcome;
        try {
            requirePermittedReply(incoming);
            outcome = entrance.take(round, incoming);
        } catch (Refusal refusal) {
            if (refusal.isPassing()) {
                throw refusal;
            }
            refuse(round, incoming, refusal);
            return null;
        }
        if (outcome == null) {
            reply(round, incoming, "ignored", () -> Map.of("ignored", true));
            return null;
        }
        reply(
                round,
                incoming,
                outcome.kind().name().toLowerCase(Locale.ROOT),
                () -> engine.result(outcome).toValue());
        return outcome.turn();
    }

    void refuse(Round round, Incoming incoming, Refusal refusal) {
        deadLetters.add(incoming.content(), refusal.getMessage());
        reply(round, incoming, "refused", refusal::toProblem);
    }

    private static void requirePermittedReply(Incoming incoming) {
        String queue = incoming.content().replyTo();
        if (queue != null && !Queues.isOpenToClients(queue)) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "JMSReplyTo names " + Values.quote(queue)
                            + ", where clients may not send. Name an ordinary queue.");
        }
    }

    /** A sender whose reply queue is gone has stopped listening. Its message counts all the same. */
    private void reply(Round round, Incoming request, String outcome, Supplier<Object> body) {
        String queue = request.content().replyTo();
        if (queue != null && Queues.isOpenToClients(queue) && queues.exists(queue)) {
            round.afterSave(() -> round.send(Outgoing.text(queue, Json.write(body.get()), Map.of("outcome", outcome))
                    .withHeaders(request.correlationOfReply(), null)));
        }
    }
}
