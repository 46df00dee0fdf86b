package dev.lockstep.runtime.beans;

import java.util.List;
import java.util.Objects;
import org.jboss.msc.service.ServiceActivator;
import org.jboss.msc.service.ServiceActivatorContext;
import org.jboss.msc.service.ServiceController;
import org.jboss.msc.service.ServiceName;
import org.jboss.msc.service.ServiceRegistry;
import org.jspecify.annotations.Nullable;

/** What only WildFly's service container can tell about other deployments. WildFly calls it as the EAR deploys. */
public final class ServerServices implements ServiceActivator {
    private static final ServiceName DEPLOYMENTS = ServiceName.JBOSS.append("deployment", "unit");
    private static final ServiceName PERSISTENCE_UNITS = ServiceName.JBOSS.append("persistenceunit");

    private static volatile @Nullable ServiceRegistry registry;

    @Override
    public void activate(ServiceActivatorContext context) {
        keep(context.getServiceRegistry());
        ResourceRecovery.install(context.getServiceTarget());
    }

    /** The service that depends on all of the deployment's components: the last to start, and the first to stop. */
    static @Nullable ServiceController<?> completionOf(String deployment) {
        return registry().getService(DEPLOYMENTS.append(deployment, "deploymentCompleteService"));
    }

    static boolean isUp(@Nullable ServiceController<?> service) {
        return service != null && service.getState() == ServiceController.State.UP;
    }

    /** Such as {@code orders.war#orders}. The engine's own are left out, since it manages their contexts itself. */
    static List<String> usersPersistenceUnits() {
        String own = ServerServices.class.getClassLoader().getName() + ".";
        return registry().getServiceNames().stream()
                .filter(name -> PERSISTENCE_UNITS.equals(name.getParent()))
                .map(ServiceName::getSimpleName)
                .filter(unit -> !own.startsWith("deployment." + unit.replaceFirst("[/#].*", "") + "."))
                .toList();
    }

    private static void keep(ServiceRegistry services) {
        registry = services;
    }

    private static ServiceRegistry registry() {
        return Objects.requireNonNull(registry, "WildFly has not run the service activator of Lockstep's runtime jar");
    }
}
