package dev.lockstep.runtime.messaging;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.lockstep.core.language.Reference;
import dev.lockstep.runtime.definitions.Changed;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.definitions.Refreshed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.turns.TryAgain;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQAddressExistsException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQQueueExistsException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.jspecify.annotations.Nullable;

/** Makes the queues that definitions name, and knows which exist. JMS can do neither, so this speaks Artemis's own API. */
@ApplicationScoped
public class Queues {
    public static final String INBOX = "lockstep.inbox";
    public static final String REPLIES = "lockstep.replies";
    public static final String BROKERS_DEAD_LETTERS = "DLQ";

    /** Leaves out what Artemis reads as a wildcard, a prefix or a queue within an address. */
    private static final Pattern NAME =
            Pattern.compile("(?!activemq\\.|jms\\.)[\\p{L}\\p{N}_][\\p{L}\\p{N}_./-]{0,199}");

    private final Cache<String, Boolean> seenDurable = CacheBuilder.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofSeconds(1))
            .build();

    private final Set<String> made = ConcurrentHashMap.newKeySet();

    private @Nullable ClientSession session;

    @Inject
    Broker broker;

    @Inject
    BrokerCheck check;

    @Inject
    Definitions definitions;

    @Resource(lookup = "java:jboss/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transaction;

    public static @Nullable String objection(Reference queue) {
        if (!NAME.matcher(queue.name()).matches()) {
            return badName(queue.name());
        }
        return queue.kind() == Reference.Kind.TRIGGER_QUEUE
                        && Set.of(INBOX, REPLIES, BROKERS_DEAD_LETTERS).contains(queue.name())
                ? "The queue '" + queue.name() + "' is read by the engine itself. Give the trigger a queue of its own."
                : null;
    }

    /** Why a message sent to the queue could be lost, if it could. */
    public @Nullable String objectionToSending(String queue) {
        if (seenDurable.getIfPresent(queue) != null) {
            return null;
        }
        if (!NAME.matcher(queue).matches()) {
            return badName(queue);
        }
        // Another node may have deployed the sender a moment ago, and made its queues in that node's broker.
        if (!made.contains(queue)
                && definitions.loaded().flatMap(Queues::namedBy).anyMatch(queue::equals)) {
            create(queue);
        }
        ClientSession.QueueQuery found = query(queue);
        if (!found.isExists()) {
            return "The queue '" + queue + "' does not exist. Create it, or deploy a definition that names it.";
        }
        if (!queue.equals(found.getAddress().toString())) {
            return "The queue '" + queue
                    + "' is bound to another address, so a message sent by its name would miss it.";
        }
        if (!found.isDurable()) {
            return "The queue '" + queue + "' is not durable, so a restart would lose the message.";
        }
        seenDurable.put(queue, true);
        return null;
    }

    /** The engine sends with no login, so for a sender it may go only where the broker lets every client go. */
    static boolean isOpenToClients(String queue) {
        return NAME.matcher(queue).matches() && !queue.equals(BROKERS_DEAD_LETTERS);
    }

    /** Makes a queue that a definition names, as its deployment would. */
    public void ensure(String queue) {
        if (!made.contains(queue)) {
            create(queue);
        }
    }

    /** Temporary queues count. */
    public boolean exists(String queue) {
        return seenDurable.getIfPresent(queue) != null || query(queue).isExists();
    }

    /** Makes the engine's own queues and those in use, unless the broker would lose their messages. */
    public void start() {
        List<String> all = Stream.concat(
                        Stream.of(INBOX, REPLIES, BROKERS_DEAD_LETTERS),
                        definitions.inUse().stream().flatMap(Queues::namedBy))
                .distinct()
                .toList();
        List<String> objections = check.objections(all);
        if (!objections.isEmpty()) {
            throw new IllegalStateException(objections.get(0));
        }
        all.forEach(this::create);
    }

    void onChange(@Observes Changed changed) {
        List<String> named = namedBy(changed.newest()).toList();
        List<String> objections = changed.active() ? check.objections(named) : List.of();
        if (!objections.isEmpty()) {
            transaction.setRollbackOnly();
            throw Refusal.conflict(String.join(" ", objections));
        }
        named.forEach(this::create);
    }

    /** For what other nodes deployed, and before the triggers look for their queues. */
    void onRefresh(@Observes @Priority(0) Refreshed refreshed) {
        definitions.live().stream()
                .flatMap(Queues::namedBy)
                .filter(queue -> !made.contains(queue))
                .forEach(this::create);
    }

    private static Stream<String> namedBy(Deployed deployed) {
        return Stream.concat(
                deployed.names(Reference.Kind.QUEUE).stream(), deployed.names(Reference.Kind.TRIGGER_QUEUE).stream());
    }

    synchronized void create(String queue) {
        try {
            ClientSession open = session();
            SimpleString name = SimpleString.of(queue);
            if (!open.queueQuery(name).isExists()) {
                createAddress(open, name);
                open.createQueue(QueueConfiguration.of(queue)
                        .setRoutingType(RoutingType.ANYCAST)
                        .setDurable(true));
            }
        } catch (ActiveMQQueueExistsException there) {
            // Another node was quicker.
        } catch (ActiveMQException e) {
            throw failed(e);
        }
        made.add(queue);
    }

    private static void createAddress(ClientSession session, SimpleString name) throws ActiveMQException {
        try {
            session.createAddress(name, RoutingType.ANYCAST, false);
        } catch (ActiveMQAddressExistsException there) {
            // Another node was quicker, or the address has outlived its queue.
        }
    }

    private synchronized ClientSession.QueueQuery query(String queue) {
        try {
            return session().queueQuery(SimpleString.of(queue));
        } catch (ActiveMQException e) {
            throw failed(e);
        }
    }

    private ClientSession session() {
        if (session == null || session.isClosed()) {
            close();
            session = broker.open(false);
        }
        return session;
    }

    @PreDestroy
    synchronized void close() {
        if (session != null) {
            Broker.close(session);
            session = null;
        }
    }

    private TryAgain failed(Exception cause) {
        close();
        return Broker.failed(cause);
    }

    private static String badName(String queue) {
        return "'" + queue + "' cannot be a queue's name. Use up to 200 letters, digits, '_', '.', '/' and '-',"
                + " and do not start with 'jms.' or 'activemq.'.";
    }
}
