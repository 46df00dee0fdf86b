package dev.lockstep.runtime.messaging;

import dev.lockstep.runtime.turns.TryAgain;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.jms.ConnectionFactory;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Opens sessions of Artemis's own API, for what JMS cannot do. */
@ApplicationScoped
public class Broker {
    @Resource(lookup = "java:/ConnectionFactory")
    ConnectionFactory factory;

    boolean isOutside() {
        return setting("url") != null;
    }

    /** Whether other nodes take from queues of the same names. */
    boolean isShared() {
        return isOutside() || setting("peers") != null;
    }

    /** On a connection of its own, which {@link #close} ends. */
    ClientSession open(boolean xa) {
        var artemis = (ActiveMQConnectionFactory) factory;
        ClientSessionFactory connection;
        try {
            connection = artemis.getServerLocator().createSessionFactory();
        } catch (Exception e) {
            throw failed(e);
        }
        try {
            return connection.createSession(
                    isOutside() ? setting("user") : null,
                    isOutside() ? setting("password") : null,
                    xa,
                    !xa,
                    !xa,
                    false,
                    0);
        } catch (ActiveMQException e) {
            connection.close();
            throw failed(e);
        }
    }

    private static @Nullable String setting(String name) {
        return ConfigProvider.getConfig(Broker.class.getClassLoader())
                .getOptionalValue("lockstep.broker." + name, String.class)
                .orElse(null);
    }

    static void close(ClientSession session) {
        session.getSessionFactory().close();
    }

    static TryAgain failed(Exception cause) {
        return new TryAgain("the broker failed: " + cause.getMessage(), cause);
    }
}
