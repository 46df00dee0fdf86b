package dev.lockstep.runtime.messaging;

import org.apache.activemq.artemis.api.core.client.ClientMessage;

/** A message that has been received and not acknowledged. */
final class Held {
    final ClientMessage message;
    final Incoming incoming;

    Tries tries = new Tries();

    Held(ClientMessage message, Incoming incoming) {
        this.message = message;
        this.incoming = incoming;
    }

    /** The broker's, which stays the same when the message is delivered again. */
    long id() {
        return message.getMessageID();
    }

    int size() {
        return incoming.content().body().length;
    }
}
