package dev.lockstep.api.spi;

import dev.lockstep.api.WorkflowStep;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.enterprise.inject.spi.ProcessSessionBean;
import jakarta.enterprise.inject.spi.SessionBeanType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Collects the step methods of one archive's beans, and all that is wrong with them. */
final class StepFinder {
    final Map<String, StepMethod> steps = new HashMap<>();
    final List<String> problems = new ArrayList<>();

    void inspect(ProcessManagedBean<?> found) {
        Bean<?> bean = found.getBean();
        List<Class<?>> views =
                bean.getTypes().stream().<Class<?>>map(StepFinder::raw).toList();
        // An overriding method comes last, so that its annotation is the one that counts.
        Map<Method, WorkflowStep> marked = new LinkedHashMap<>();
        views.stream()
                .filter(Class::isInterface)
                .flatMap(view -> Arrays.stream(view.getDeclaredMethods()))
                .forEach(method -> mark(bean, method, marked));
        found.getAnnotatedBeanClass().getMethods().stream()
                .filter(method -> method.isAnnotationPresent(WorkflowStep.class))
                .map(AnnotatedMethod::getJavaMember)
                .sorted(Comparator.comparingInt(method -> depth(method.getDeclaringClass())))
                .forEach(method -> mark(bean, method, marked));
        marked.forEach((method, step) -> admit(found, views, method, step));
    }

    private static void mark(Bean<?> bean, Method method, Map<Method, WorkflowStep> marked) {
        WorkflowStep step = method.getAnnotation(WorkflowStep.class);
        if (step != null && !method.isBridge()) {
            marked.put(counterpart(bean.getBeanClass(), method).orElse(method), step);
        }
    }

    private void admit(ProcessManagedBean<?> found, List<Class<?>> views, Method method, WorkflowStep step) {
        Bean<?> bean = found.getBean();
        boolean ejb = found instanceof ProcessSessionBean<?>;
        List<String> wrong = new ArrayList<>(StepRules.problems(step, bean.getBeanClass(), method, ejb));
        if (found instanceof ProcessSessionBean<?> session
                && session.getSessionBeanType() == SessionBeanType.STATEFUL) {
            wrong.add("is in a stateful bean, whose state would not be saved. Make the bean stateless.");
        }
        Optional<StepMethod> callable = views.stream()
                .sorted(Comparator.comparing(view -> view != bean.getBeanClass()))
                .flatMap(view -> counterpart(view, method).stream()
                        .map(entry -> new StepMethod(step, bean, ejb, method, view, entry)))
                .findFirst();
        if (callable.isEmpty() && wrong.isEmpty()) {
            wrong.add("is in no local view of its bean. Add it to a local interface, or make the bean a @LocalBean.");
        }
        for (String problem : wrong) {
            problems.add("Step bean '%s' (%s.%s) %s"
                    .formatted(step.value(), bean.getBeanClass().getName(), method.getName(), problem));
        }
        callable.ifPresent(accepted -> {
            StepMethod rival = steps.putIfAbsent(step.value(), accepted);
            if (rival != null) {
                problems.add(StepRules.sameName(accepted, rival.toString()));
            }
        });
    }

    /** The type's public method that overrides this one or is overridden by it, generic parameters included. */
    private static Optional<Method> counterpart(Class<?> type, Method method) {
        return Arrays.stream(type.getMethods())
                .filter(other -> other.getName().equals(method.getName()) && sameParameters(other, method))
                .min(Comparator.comparing(Method::isBridge)
                        .thenComparing(other -> !Arrays.equals(other.getParameterTypes(), method.getParameterTypes())));
    }

    private static boolean sameParameters(Method a, Method b) {
        return a.getParameterCount() == b.getParameterCount()
                && IntStream.range(0, a.getParameterCount())
                        .allMatch(i -> a.getParameterTypes()[i] == b.getParameterTypes()[i]
                                || standsFor(a, b, i)
                                || standsFor(b, a, i));
    }

    private static boolean standsFor(Method generic, Method specific, int parameter) {
        return generic.getDeclaringClass() != specific.getDeclaringClass()
                && !(generic.getGenericParameterTypes()[parameter] instanceof Class<?>)
                && generic.getParameterTypes()[parameter].isAssignableFrom(specific.getParameterTypes()[parameter]);
    }

    private static int depth(Class<?> type) {
        return type.getSuperclass() == null ? 0 : 1 + depth(type.getSuperclass());
    }

    private static Class<?> raw(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }
}
