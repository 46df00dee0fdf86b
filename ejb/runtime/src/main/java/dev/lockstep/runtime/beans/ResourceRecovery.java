package dev.lockstep.runtime.beans;

import dev.lockstep.api.RecoverableResource;
import dev.lockstep.api.spi.Archive;
import dev.lockstep.api.spi.Archives;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.transaction.xa.XAResource;
import org.jboss.logging.Logger;
import org.jboss.msc.Service;
import org.jboss.msc.service.ServiceBuilder;
import org.jboss.msc.service.ServiceName;
import org.jboss.msc.service.ServiceTarget;
import org.jboss.msc.service.StartContext;
import org.jboss.msc.service.StartException;
import org.jboss.msc.service.StopContext;
import org.jspecify.annotations.Nullable;

/** Offers every archive's own XA resources to each of the transaction manager's recovery scans. */
final class ResourceRecovery implements Service {
    private static final Logger LOG = Logger.getLogger(ResourceRecovery.class);
    private static final ServiceName REGISTRY =
            ServiceName.parse("org.wildfly.transactions.xa-resource-recovery-registry");

    private final Supplier<Object> registry;
    private @Nullable Object recovery;

    private ResourceRecovery(Supplier<Object> registry) {
        this.registry = registry;
    }

    static void install(ServiceTarget target) {
        ServiceBuilder<?> service = target.addService();
        service.setInstance(new ResourceRecovery(service.requires(REGISTRY))).install();
    }

    @Override
    public void start(StartContext context) throws StartException {
        try {
            var scan = MethodHandles.lookup()
                    .findStatic(ResourceRecovery.class, "resources", MethodType.methodType(XAResource[].class));
            recovery = MethodHandleProxies.asInterfaceInstance(spi("XAResourceRecovery"), scan);
            tellRegistry("addXAResourceRecovery");
        } catch (ReflectiveOperationException e) {
            throw new StartException("Cannot register step beans' XA resources for recovery", e);
        }
    }

    @Override
    public void stop(StopContext context) {
        try {
            tellRegistry("removeXAResourceRecovery");
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot withdraw step beans' XA resources from recovery", e);
        }
    }

    static XAResource[] resources() {
        List<XAResource> resources = new ArrayList<>();
        for (Archive archive : Archives.all()) {
            if (ServerServices.isUp(ServerServices.completionOf(archive.name()))) {
                collect(archive, resources);
            }
        }
        return resources.toArray(XAResource[]::new);
    }

    /** One resource that is down must not keep the others from being recovered. */
    private static void collect(Archive archive, List<XAResource> resources) {
        for (RecoverableResource resource : archive.resources()) {
            try {
                resources.add(ThreadSetting.withLoader(resource.getClass().getClassLoader(), resource::forRecovery));
            } catch (Exception e) {
                LOG.warnf("An XA resource of %s cannot be recovered yet: %s", archive.name(), e.toString());
            }
        }
    }

    private void tellRegistry(String method) throws ReflectiveOperationException {
        spi("XAResourceRecoveryRegistry")
                .getMethod(method, spi("XAResourceRecovery"))
                .invoke(registry.get(), recovery);
    }

    /** These types are in a module that WildFly warns deployments not to depend on. */
    private Class<?> spi(String name) throws ClassNotFoundException {
        return Class.forName(
                "org.jboss.tm." + name, false, registry.get().getClass().getClassLoader());
    }
}
