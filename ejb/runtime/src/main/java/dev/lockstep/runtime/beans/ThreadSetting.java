package dev.lockstep.runtime.beans;

import dev.lockstep.api.ExecutionProperty;
import dev.lockstep.api.StepContext;
import jakarta.enterprise.context.control.RequestContextController;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.server.SecurityDomain;

/**
 * Gives a step's code the same thread to run on, whichever thread that is, and leaves the thread as it was: class
 * loader, logging context, caller's identity, request scope, and the archive's own execution properties.
 */
final class ThreadSetting {

    private ThreadSetting() {}

    static <T extends @Nullable Object> T around(StepBean bean, StepContext step, Callable<T> work) throws Exception {
        return withLoader(
                bean.loader(),
                () -> withLogging(step, () -> withIdentity(bean, step, () -> withRequest(bean, step, work))));
    }

    static <T extends @Nullable Object> T withLoader(ClassLoader loader, Callable<T> work) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return work.call();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** What the step itself puts in the logging context goes too. */
    private static <T extends @Nullable Object> T withLogging(StepContext step, Callable<T> work) throws Exception {
        Map<String, Object> before = new HashMap<>(MDC.getMap());
        MDC.put("lockstep.workflow", step.workflow());
        MDC.put("lockstep.instance", step.instanceId());
        MDC.put("lockstep.step", step.step());
        try {
            return work.call();
        } finally {
            MDC.clear();
            before.forEach(MDC::put);
        }
    }

    /** The name alone, without roles: the thread may belong to whoever sent the last message, or to nobody. */
    private static <T extends @Nullable Object> T withIdentity(StepBean bean, StepContext step, Callable<T> work)
            throws Exception {
        SecurityDomain domain = bean.securityDomain().orElse(null);
        return domain == null
                ? work.call()
                : domain.createAdHocIdentity(step.startedBy()).runAs(work);
    }

    private static <T extends @Nullable Object> T withRequest(StepBean bean, StepContext step, Callable<T> work)
            throws Exception {
        List<ExecutionProperty> properties = bean.archive().properties();
        if (bean.isEjb() && !bean.isAsynchronous() && bean.isTransactional() && properties.isEmpty()) {
            // The container gives the EJB a request scope, and no other code of the archive runs.
            return work.call();
        }
        RequestContextController request = bean.archive().requestController();
        boolean ours = request.activate();
        try {
            return withProperties(properties, step, work);
        } finally {
            if (ours) {
                request.deactivate();
            }
        }
    }

    private static <T extends @Nullable Object> T withProperties(
            List<ExecutionProperty> properties, StepContext step, Callable<T> work) throws Exception {
        if (properties.isEmpty()) {
            return work.call();
        }
        ExecutionProperty.CleanUp cleanUp = properties.get(0).setUp(step);
        try (AutoCloseable unused = cleanUp::run) {
            return withProperties(properties.subList(1, properties.size()), step, work);
        }
    }
}
