package dev.lockstep.api.spi;

import dev.lockstep.api.ExecutionProperty;
import dev.lockstep.api.Instance;
import dev.lockstep.api.Recipient;
import dev.lockstep.api.RecoverableResource;
import dev.lockstep.api.WorkflowException;
import dev.lockstep.api.Workflows;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.DefinitionException;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs once in each deployment: finds what it offers, lists that while it is deployed, and gives it Workflows. */
public class StepExtension implements Extension {
    private final StepFinder finder = new StepFinder();
    private final Map<Bean<?>, Integer> propertyPriorities = new LinkedHashMap<>();
    private final List<Bean<?>> resources = new ArrayList<>();
    private volatile @Nullable Archive archive;

    /** The container may report beans from several threads. */
    synchronized void inspect(@Observes ProcessBean<?> found) {
        if (found instanceof ProcessManagedBean<?> managed) {
            finder.inspect(managed);
        }
        Bean<?> bean = found.getBean();
        if (bean.getTypes().contains(ExecutionProperty.class)) {
            Priority priority = found.getAnnotated().getAnnotation(Priority.class);
            propertyPriorities.put(bean, priority == null ? Integer.MAX_VALUE : priority.value());
        }
        if (bean.getTypes().contains(RecoverableResource.class)) {
            resources.add(bean);
        }
    }

    synchronized void finish(@Observes AfterBeanDiscovery discovery) {
        if (!finder.problems.isEmpty()) {
            discovery.addDefinitionError(new DefinitionException(String.join("\n", finder.problems)));
        }
        discovery.addBean().types(Workflows.class, Object.class).createWith(context -> new ArchiveWorkflows());
    }

    synchronized void register(@Observes AfterDeploymentValidation validation, BeanManager beans) {
        List<Bean<?>> properties = propertyPriorities.entrySet().stream()
                .sorted(Map.Entry.<Bean<?>, Integer>comparingByValue()
                        .thenComparing(Map.Entry.comparingByKey(
                                Comparator.comparing(bean -> bean.getBeanClass().getName()))))
                .<Bean<?>>map(Map.Entry::getKey)
                .toList();
        Archive found = new Archive(deploymentName(), beans, finder.steps, properties, resources);
        try {
            Archives.add(found);
            archive = found;
        } catch (DeploymentException e) {
            validation.addDeploymentProblem(e);
        }
    }

    void withdraw(@Observes BeforeShutdown shutdown) {
        Archive registered = archive;
        if (registered != null) {
            Archives.remove(registered);
        }
    }

    /** WildFly starts CDI under the class loader of the whole deployment, which it names after that. */
    private static String deploymentName() {
        return String.valueOf(Thread.currentThread().getContextClassLoader().getName())
                .replaceFirst("^deployment\\.", "");
    }

    /** Finds the engine at each call, so that it outlasts a redeploy of the engine. */
    private final class ArchiveWorkflows implements Workflows {

        @Override
        public Instance start(String workflow, @Nullable String key, @Nullable Object input) {
            return engine().start(workflow, key, input);
        }

        @Override
        public Optional<Instance> send(Recipient to, String name, @Nullable Object body, @Nullable String id) {
            return engine().send(to, name, body, id);
        }

        private Workflows engine() {
            Archive registered = archive;
            if (registered == null) {
                throw new WorkflowException.Unavailable("Workflows cannot be used before its archive is validated.");
            }
            return Archives.engineFor(registered);
        }
    }
}
