package dev.lockstep.runtime.messaging;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.deadletters.DeadLetters;
import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.turns.Failures;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import jakarta.ejb.MessageDrivenContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/**
 * Handles one JMS message in the transaction that consumes it.
 *
 * <p>That transaction cannot be run again in place. When it fails the broker delivers the message again, and a message
 * that has come before is only stored, with its instance runnable: so it is taken once, and a step's error is the
 * instance's. A message that can never be handled becomes a dead letter at once.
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

    @Inject
    Sender sender;

    void consume(
            Message message, String queue, MessageDrivenContext context, BiFunction<Round, Incoming, Outcome> event) {
        int deliveries = 1;
        try {
            Incoming incoming = Incoming.read(message, queue);
            deliveries = incoming.deliveries();
            handle(incoming, event);
        } catch (JMSException | RuntimeException failure) {
            context.setRollbackOnly();
            if (deliveries > 1) {
                backOff(queue, deliveries, failure);
            }
        }
    }

    /** The broker redelivers at once, which keeps a group's order, so the pause between tries is made here. */
    static void backOff(String queue, int deliveries, Exception failure) {
        if (Failures.passingReason(failure) == null) {
            LOG.log(Level.ERROR, "A message on " + queue + " could not be stored", failure);
        }
        Uninterruptibles.sleepUninterruptibly(PAUSE.multipliedBy(Math.min(deliveries, LONGEST_PAUSES)));
    }

    private void handle(Incoming incoming, BiFunction<Round, Incoming, Outcome> event) {
        Terms terms = Terms.of(incoming.deliveries() > 1 ? Terms.Mode.SALVAGE : Terms.Mode.FREE);
        try {
            Outcome outcome = rounds.inCurrent(terms, round -> event.apply(round, incoming));
            if (incoming.content().replyTo() != null) {
                reply(incoming, engine.result(outcome).toValue(), outcome.kind().name());
            }
        } catch (Refusal refusal) {
            if (refusal.isPassing()) {
                throw refusal;
            }
            deadLetters.add(incoming.content(), refusal.getMessage());
            reply(incoming, refusal.toProblem(), "REFUSED");
        }
    }

    /** A sender whose reply queue is gone has stopped listening. Its message counts all the same. */
    private void reply(Incoming request, Object body, String outcome) {
        String queue = request.content().replyTo();
        if (queue != null && queues.exists(queue)) {
            String correlation = Objects.requireNonNullElse(request.content().correlationId(), request.messageId());
            sender.send(List.of(Outgoing.text(
                            queue, Json.write(body), Map.of("outcome", outcome.toLowerCase(java.util.Locale.ROOT)))
                    .withHeaders(correlation, null)));
        }
    }
}
