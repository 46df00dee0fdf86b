package dev.lockstep.runtime.beans;

import dev.lockstep.api.spi.Archive;
import dev.lockstep.api.spi.Archives;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The engine's view of users' archives. Whatever it keeps about one hangs from here, and goes when that does. */
@ApplicationScoped
class DeployedArchives {
    @Inject
    StepThreads threads;

    private volatile Map<Archive, DeployedArchive> archives = Map.of();
    private volatile Map<String, StepBean> steps = Map.of();

    @PostConstruct
    void watch() {
        Executor endings = threads.endings();
        Archives.watch(now -> update(now, endings));
    }

    @PreDestroy
    void stopWatching() {
        Archives.watch(null);
    }

    @Nullable
    StepBean step(String name) {
        return steps.get(name);
    }

    Set<String> stepNames() {
        return steps.keySet();
    }

    Binder binder(Archive archive) {
        DeployedArchive deployed = archives.get(archive);
        return deployed == null ? new Binder() : deployed.binder();
    }

    private void update(List<Archive> now, Executor endings) {
        Map<Archive, DeployedArchive> gone = new HashMap<>(archives);
        Map<Archive, DeployedArchive> present = new HashMap<>();
        Map<String, StepBean> byName = new HashMap<>();
        for (Archive archive : now) {
            DeployedArchive known = gone.remove(archive);
            DeployedArchive deployed = known != null ? known : new DeployedArchive(archive);
            present.put(archive, deployed);
            deployed.steps().forEach(step -> byName.put(step.name(), step));
        }
        archives = Map.copyOf(present);
        steps = Map.copyOf(byName);
        PersistenceContexts.forgetUnits();
        gone.values().forEach(archive -> endings.execute(archive::giveUpPending));
    }
}
