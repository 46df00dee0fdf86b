package dev.lockstep.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.apache.qpid.jms.JmsConnectionFactory;

/** An outside JMS client. Each call has a connection of its own, so this outlives any crash. */
public final class Jms {
    public static final String INBOX = "lockstep.inbox";

    private final int port;
    private final boolean amqp;
    private final String user;
    private final String password;

    public interface Work<T> {
        T in(Session session) throws JMSException;
    }

    public Jms(int port, boolean amqp, String user, String password) {
        this.port = port;
        this.amqp = amqp;
        this.user = user;
        this.password = password;
    }

    /** The same client over AMQP instead of Core. */
    public Jms amqp() {
        return new Jms(port, true, user, password);
    }

    public Jms as(String user, String password) {
        return new Jms(port, amqp, user, password);
    }

    /** As the user who has this one role. */
    public Jms as(String role) {
        return as(role, Server.PASSWORD);
    }

    /** A started connection, for the caller to close. */
    public Connection connect() throws JMSException {
        Connection connection = amqp
                ? new JmsConnectionFactory("amqp://127.0.0.1:" + port).createConnection(user, password)
                : new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port).createConnection(user, password);
        try {
            connection.start();
            return connection;
        } catch (JMSException refused) {
            connection.close();
            throw refused;
        }
    }

    public <T> T session(Work<T> work) {
        return Unchecked.get(() -> {
            try (Connection connection = connect()) {
                return work.in(connection.createSession());
            }
        });
    }

    public void send(String queue, Object body) {
        send(queue, body, Map.of());
    }

    /** A persistent text message: a String as it is, anything else as JSON. */
    public void send(String queue, Object body, Map<String, ?> properties) {
        sendAll(queue, List.of(body), properties);
    }

    /** In one local transaction, so that they arrive together. */
    public void sendAll(String queue, List<?> bodies, Map<String, ?> properties) {
        Unchecked.run(() -> {
            try (Connection connection = connect()) {
                Session session = connection.createSession(Session.SESSION_TRANSACTED);
                var producer = session.createProducer(session.createQueue(queue));
                for (Object body : bodies) {
                    Message message = session.createTextMessage(Answer.written(body));
                    for (var property : properties.entrySet()) {
                        message.setObjectProperty(property.getKey(), property.getValue());
                    }
                    producer.send(message);
                }
                session.commit();
            }
        });
    }

    /** Takes the next message, waiting for it if need be. */
    public Message receiveMessage(String queue) {
        Message message = session(
                session -> session.createConsumer(session.createQueue(queue)).receive(Await.PATIENCE.toMillis()));
        assertThat(message).as("a message on %s", queue).isNotNull();
        return message;
    }

    public String receive(String queue) {
        return Unchecked.get(() -> receiveMessage(queue).getBody(String.class));
    }

    /** The bodies that are waiting now. They stay on the queue. */
    public List<String> browse(String queue) {
        return session(session -> {
            var bodies = new ArrayList<String>();
            Enumeration<?> messages =
                    session.createBrowser(session.createQueue(queue)).getEnumeration();
            for (Object message : Collections.list(messages)) {
                bodies.add(((Message) message).getBody(String.class));
            }
            return bodies;
        });
    }

    /** How many messages the queue holds, counting those that a consumer is working on. Core only. */
    public long depth(String queue) {
        return core(session -> {
            var found = session.queueQuery(SimpleString.of(queue));
            assertThat(found.isExists()).as("the queue %s exists", queue).isTrue();
            return found.getMessageCount();
        });
    }

    /** Makes a durable queue, and gives its name. Core only. */
    public String createQueue(String queue) {
        return core(session -> {
            if (!session.queueQuery(SimpleString.of(queue)).isExists()) {
                session.createAddress(SimpleString.of(queue), RoutingType.ANYCAST, false);
                session.createQueue(QueueConfiguration.of(queue).setRoutingType(RoutingType.ANYCAST));
            }
            return queue;
        });
    }

    private interface CoreWork<T> {
        T in(ClientSession session) throws Exception;
    }

    private <T> T core(CoreWork<T> work) {
        return session(session -> Unchecked.get(() -> work.in(((ActiveMQSession) session).getCoreSession())));
    }
}
