package dev.lockstep.runtime.beans;

import dev.lockstep.api.ExecutionProperty;
import dev.lockstep.api.spi.Archive;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.msc.service.ServiceController;
import org.jspecify.annotations.Nullable;

/** One deployment of one archive, with what the engine has prepared for it and is waiting for from it. */
final class DeployedArchive {
    private final Archive archive;
    private final List<StepBean> steps;
    private final Lazy<Binder> binder = new Lazy<>(Binder::new);
    private final Lazy<Bean<?>> requestController;
    private final Map<CompletableFuture<?>, StepBean> pending = new ConcurrentHashMap<>();
    private volatile @Nullable ServiceController<?> completion;
    private volatile boolean withdrawn;

    DeployedArchive(Archive archive) {
        this.archive = archive;
        this.requestController =
                new Lazy<>(() -> archive.beans().resolve(archive.beans().getBeans(RequestContextController.class)));
        this.steps = archive.steps().values().stream()
                .map(method -> new StepBean(this, method))
                .toList();
    }

    String name() {
        return archive.name();
    }

    List<StepBean> steps() {
        return steps;
    }

    Binder binder() {
        return binder.get();
    }

    BeanManager beans() {
        return archive.beans();
    }

    List<ExecutionProperty> properties() {
        return archive.properties();
    }

    RequestContextController requestController() {
        Bean<?> bean = requestController.get();
        return (RequestContextController)
                beans().getReference(bean, RequestContextController.class, beans().createCreationalContext(bean));
    }

    /** False until all its components have started, and from before the first of them stops. */
    boolean isRunning() {
        if (withdrawn) {
            return false;
        }
        if (!ServerServices.isUp(completion)) {
            completion = ServerServices.completionOf(archive.name());
        }
        return ServerServices.isUp(completion);
    }

    /** A pending step is run again if its archive goes, since nothing may be left to complete it. */
    void track(CompletableFuture<?> outcome, StepBean bean) {
        pending.put(outcome, bean);
        if (withdrawn) {
            giveUpPending();
        }
    }

    @SuppressWarnings("CollectionUndefinedEquality") // It is this very future that is meant.
    void untrack(CompletableFuture<?> outcome) {
        pending.remove(outcome);
    }

    void giveUpPending() {
        withdrawn = true;
        pending.forEach((outcome, bean) -> outcome.completeExceptionally(bean.away(null)));
    }
}
