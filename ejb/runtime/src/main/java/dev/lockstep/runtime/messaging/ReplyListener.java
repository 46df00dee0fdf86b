package dev.lockstep.runtime.messaging;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.messages.Mail;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Turn;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import org.jspecify.annotations.Nullable;

/** Takes the replies to {@code request} steps. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = Queues.REPLIES),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false"),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = Incoming.FITS),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "6")
        })
public class ReplyListener implements MessageListener {
    @Resource
    MessageDrivenContext context;

    @Inject
    Consumption consumption;

    @Override
    public void onMessage(Message message) {
        consumption.consume(message, Queues.REPLIES, context, ReplyListener::take);
    }

    private static Outcome take(Round round, Incoming incoming) {
        RequestId request = RequestId.parse(incoming.content().correlationId());
        Object body = body(incoming.text());
        Turn turn = round.lock(request.instance());
        Mail reply = Mail.reply(request.waitId(), body, round.now());
        if (turn.instance().status().isEnded() || !turn.awaits(reply.name())) {
            throw Refusal.conflict("Instance " + request.instance() + " no longer waits for this reply.");
        }
        turn.offer(reply);
        turn.run();
        return Outcome.of(Outcome.Kind.APPLIED, turn);
    }

    /** The reverse of {@code send}, which writes a string as it is and anything else as JSON. */
    private static @Nullable Object body(String text) {
        try {
            return Json.parse(text);
        } catch (BadValue notJson) {
            return text;
        }
    }
}
