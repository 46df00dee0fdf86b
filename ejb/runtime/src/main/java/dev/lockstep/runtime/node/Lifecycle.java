package dev.lockstep.runtime.node;

import dev.lockstep.core.expressions.Expression;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.storage.Schema;
import dev.lockstep.runtime.timers.Chores;
import dev.lockstep.runtime.timers.Dispatcher;
import dev.lockstep.runtime.timers.Threads;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.DependsOn;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import javax.sql.DataSource;

/** Starts and stops the engine. The container delivers no message before the start has ended. */
@Singleton
@Startup
@DependsOn("Alarm")
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Lifecycle {
    private final UnansweredCommits unansweredCommits = new UnansweredCommits();

    @Inject
    Schema schema;

    @Inject
    Node node;

    @Inject
    Definitions definitions;

    @Inject
    Queues queues;

    @Inject
    Dispatcher dispatcher;

    @Inject
    Chores chores;

    @Inject
    Threads threads;

    @Inject
    Draining draining;

    /** Named here so that the container keeps it until the node has said that it leaves. */
    @Resource(lookup = "java:/jdbc/LockstepPlain")
    DataSource lifeline;

    @PostConstruct
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void start() {
        threads.background().execute(Expression::warmUp);
        schema.migrate();
        queues.start();
        definitions.run();
        node.start();
        dispatcher.start();
        chores.start();
        unansweredCommits.start();
        draining.watch();
    }

    @PreDestroy
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void stop() {
        node.stop();
        threads.stop();
        unansweredCommits.stop();
        draining.end();
    }
}
