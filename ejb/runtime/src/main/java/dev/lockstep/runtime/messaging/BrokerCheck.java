package dev.lockstep.runtime.messaging;

import dev.lockstep.core.values.Json;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientRequestor;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.management.ManagementHelper;
import org.apache.activemq.artemis.api.core.management.ResourceNames;

/** Asks an outside broker for the settings under which it would lose messages. */
@ApplicationScoped
public class BrokerCheck {
    private static final System.Logger LOG = System.getLogger(BrokerCheck.class.getName());

    @Inject
    Broker broker;

    /** Why a message on one of the queues could be lost; empty if none could, or if the broker will not say. */
    List<String> objections(Collection<String> queues) {
        if (!broker.isOutside() || queues.isEmpty()) {
            return List.of();
        }
        ClientSession session = broker.open(false);
        try (var management = new ClientRequestor(session, "activemq.management")) {
            session.start();
            var objections = new ArrayList<String>();
            for (String operation : List.of("isPersistenceEnabled", "isJournalSyncTransactional")) {
                if (!Boolean.TRUE.equals(ask(session, management, operation))) {
                    objections.add(
                            "The broker is not durable. Turn on persistence-enabled and journal-sync-transactional.");
                }
            }
            for (String queue : queues) {
                Object settings = ask(session, management, "getAddressSettingsAsJSON", queue);
                if (Json.parse(String.valueOf(settings)) instanceof Map<?, ?> values) {
                    objections.addAll(objections(queue, values));
                }
            }
            return objections;
        } catch (ActiveMQSecurityException e) {
            LOG.log(
                    Level.ERROR,
                    "The broker's settings cannot be checked, and wrong ones lose messages. Give the user the"
                            + " permission 'manage' and temporary queues. " + e.getMessage());
            return List.of();
        } catch (Exception e) {
            throw Broker.failed(e);
        } finally {
            Broker.close(session);
        }
    }

    private static List<String> objections(String queue, Map<?, ?> settings) {
        var mends = new ArrayList<String>();
        if ("DROP".equals(settings.get("addressFullMessagePolicy"))) {
            mends.add("address-full-policy to PAGE");
        }
        boolean endless = Long.valueOf(-1).equals(settings.get("maxDeliveryAttempts"));
        if (!endless && !Queues.BROKERS_DEAD_LETTERS.equals(settings.get("deadLetterAddress"))) {
            mends.add("dead-letter-address to DLQ");
        }
        if (Objects.toString(settings.get("expiryAddress"), "").isEmpty()) {
            mends.add("expiry-address to DLQ");
        }
        for (var lossy : Map.of(
                        "defaultPurgeOnNoConsumers", "default-purge-on-no-consumers",
                        "defaultLastValueQueue", "default-last-value-queue",
                        "autoDeleteCreatedQueues", "auto-delete-created-queues")
                .entrySet()) {
            if (Boolean.TRUE.equals(settings.get(lossy.getKey()))) {
                mends.add(lossy.getValue() + " to false");
            }
        }
        if (settings.get("defaultRingSize") instanceof Long size && size >= 0) {
            mends.add("default-ring-size to -1");
        }
        return mends.isEmpty()
                ? List.of()
                : List.of("The broker could lose messages of the queue '%s'. In its address settings, set %s."
                        .formatted(queue, String.join(", and ", mends)));
    }

    private static Object ask(ClientSession session, ClientRequestor management, String operation, Object... arguments)
            throws Exception {
        ClientMessage request = session.createMessage(false);
        ManagementHelper.putOperationInvocation(request, ResourceNames.BROKER, operation, arguments);
        ClientMessage reply = management.request(request, 30_000);
        if (reply == null || !ManagementHelper.hasOperationSucceeded(reply)) {
            throw new IllegalStateException("it did not answer " + operation);
        }
        return ManagementHelper.getResult(reply);
    }
}
