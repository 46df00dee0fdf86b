package dev.lockstep.runtime.beans;

import dev.lockstep.api.StepContext;
import dev.lockstep.api.spi.StepMethod;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.turns.TryAgain;
import jakarta.enterprise.context.spi.CreationalContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.server.SecurityDomain;

/** One step method, ready to be called with a value and to yield one. */
final class StepBean {
    private final DeployedArchive archive;
    private final StepMethod method;
    private final Lazy<Arguments> arguments;
    private final Lazy<Object> ejb;
    private final Lazy<Optional<SecurityDomain>> securityDomain;

    StepBean(DeployedArchive archive, StepMethod method) {
        this.archive = archive;
        this.method = method;
        this.arguments =
                new Lazy<>(() -> new Arguments(archive.binder(), method.bean().getBeanClass(), method.method()));
        this.ejb = new Lazy<>(() -> reference(newDependents()));
        this.securityDomain = new Lazy<>(() -> Optional.ofNullable(SecurityDomain.getCurrent()));
        method.entry().setAccessible(true);
    }

    String name() {
        return method.name();
    }

    DeployedArchive archive() {
        return archive;
    }

    boolean isTransactional() {
        return method.step().transactional();
    }

    boolean isAsynchronous() {
        return method.isAsynchronous();
    }

    boolean mayShare() {
        return method.step().shared();
    }

    boolean isEjb() {
        return method.ejb();
    }

    ClassLoader loader() {
        return method.bean().getBeanClass().getClassLoader();
    }

    /** The server finds it by the context class loader, which must be the bean's. */
    Optional<SecurityDomain> securityDomain() {
        return securityDomain.get();
    }

    /** Holds a {@code @Dependent} bean that was made for one call, until it is released. */
    CreationalContext<?> newDependents() {
        return archive.beans().createCreationalContext(method.bean());
    }

    @Nullable
    Object invoke(@Nullable Object with, StepContext context, CreationalContext<?> dependents)
            throws ReflectiveOperationException {
        @Nullable Object[] bound;
        try {
            bound = arguments.get().bind(with, context);
        } catch (BadValue e) {
            throw StepError.harmless(error("cannot take its input. " + e.getMessage()));
        }
        return method.entry().invoke(isEjb() ? ejb.get() : reference(dependents), bound);
    }

    @Nullable
    Object valueOf(@Nullable Object result) {
        try {
            return archive.binder().toValue(result);
        } catch (BadValue e) {
            throw StepError.dooming(error("returned what a workflow cannot hold. " + e.getMessage()));
        }
    }

    WorkflowError error(String what) {
        return WorkflowError.of("step.failed", Failures.storable("Step bean '" + name() + "' " + what));
    }

    TryAgain away(@Nullable Throwable cause) {
        return new TryAgain(
                "step bean '" + name() + "' is not deployed: " + archive.name()
                        + " is starting or stopping. If that lasts, see the server's log.",
                cause);
    }

    private Object reference(CreationalContext<?> dependents) {
        // A generic view is a bean type only together with its arguments, but any view can be had as an Object.
        return archive.beans().getReference(method.bean(), Object.class, dependents);
    }
}
