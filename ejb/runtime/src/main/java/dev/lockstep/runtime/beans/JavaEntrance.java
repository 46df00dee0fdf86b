package dev.lockstep.runtime.beans;

import dev.lockstep.api.spi.Archives;
import dev.lockstep.runtime.engine.Engine;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.DependsOn;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;

/** Takes archives' calls of {@link dev.lockstep.api.Workflows} for as long as the engine runs. */
@Singleton
@Startup
@DependsOn("Lifecycle")
public class JavaEntrance {
    @Inject
    Engine engine;

    @Inject
    DeployedArchives archives;

    @Resource(lookup = "java:jboss/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transaction;

    @PostConstruct
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void open() {
        Archives.open(archive -> new EngineWorkflows(engine, transaction, archive.name(), archives.binder(archive)));
    }

    @PreDestroy
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void close() {
        Archives.close();
    }
}
