package dev.lockstep.it.harness;

import java.util.Set;
import org.apache.activemq.artemis.api.core.ActiveMQNotConnectedException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.config.impl.SecurityConfiguration;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.spi.core.security.ActiveMQJAASSecurityManager;
import org.apache.activemq.artemis.spi.core.security.jaas.InVMLoginModule;

/** A durable broker that Lockstep does not run, in this JVM, with the settings that the farm guide asks for. */
public final class Artemis implements AutoCloseable {
    public static final String USER = "lockstep";
    public static final String PASSWORD = "broker pa$;é=";

    private final int port = Scratch.ports().broker();
    private final ActiveMQServer broker;

    public Artemis(String name) {
        var users = new SecurityConfiguration();
        users.addUser(USER, PASSWORD);
        users.addRole(USER, "all");
        var configuration = new ConfigurationImpl();
        configuration.setBrokerInstance(Scratch.folder(name).toFile());
        Unchecked.run(() -> configuration
                .setJournalType(JournalType.NIO)
                .setJournalBufferTimeout_NIO(100_000)
                .setPersistDeliveryCountBeforeDelivery(true)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("tcp", url())
                .putSecurityRoles(
                        "#",
                        Set.of(new Role("all", true, true, true, true, true, true, true, true, true, true, true, true)))
                .addAddressSetting("#", safeSettings()));
        broker = ActiveMQServers.newActiveMQServer(
                configuration, null, new ActiveMQJAASSecurityManager(InVMLoginModule.class.getName(), users), true);
        start();
    }

    public static AddressSettings safeSettings() {
        return new AddressSettings()
                .setDeadLetterAddress(SimpleString.of("DLQ"))
                .setExpiryAddress(SimpleString.of("DLQ"))
                .setMaxDeliveryAttempts(100)
                .setAutoCreateQueues(false)
                .setAutoCreateAddresses(false);
    }

    /** Points the node at this broker. */
    public Server serve(Server node) {
        return node.environment("LOCKSTEP_BROKER_URL", url())
                .environment("LOCKSTEP_BROKER_USER", USER)
                .environment("LOCKSTEP_BROKER_PASSWORD", PASSWORD);
    }

    public String url() {
        return "tcp://127.0.0.1:" + port;
    }

    public Jms jms() {
        return new Jms(port, false, USER, PASSWORD);
    }

    public void configure(String queue, AddressSettings settings) {
        broker.getAddressSettingsRepository().addMatch(queue, settings);
    }

    public int prepared() {
        return broker.getResourceManager().getPreparedTransactions().size();
    }

    /** As the broker does when a client has died. */
    public void dropConnections() {
        broker.getRemotingService().getConnections().forEach(lost -> lost.fail(new ActiveMQNotConnectedException()));
    }

    public void start() {
        Unchecked.run(broker::start);
    }

    @Override
    public void close() {
        Unchecked.run(broker::stop);
    }
}
