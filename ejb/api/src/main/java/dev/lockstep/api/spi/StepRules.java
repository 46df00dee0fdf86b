package dev.lockstep.api.spi;

import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.transaction.Transactional;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a step method must be like. Each problem is a sentence that ends with its mend. */
final class StepRules {
    private static final Set<String> JOINING = Set.of("REQUIRED", "MANDATORY");
    private static final String OR_OPT_OUT = ", or say transactional = false in @WorkflowStep.";

    private StepRules() {}

    static List<String> problems(WorkflowStep step, Class<?> beanClass, Method method, boolean ejb) {
        List<String> problems = new ArrayList<>();
        if (step.value().isBlank() || !step.value().equals(step.value().strip())) {
            problems.add("has a name that is empty or has spaces around it. Give the name that workflows call.");
        }
        if (step.shared() && !step.transactional()) {
            problems.add("cannot share a commit, because it is not transactional. Remove shared = true.");
        }
        checkSignature(method, problems);
        checkThread(step, beanClass, method, ejb, problems);
        checkTransaction(step, beanClass, method, ejb, problems);
        return problems;
    }

    static String sameName(StepMethod step, String rival) {
        return "Step bean '" + step.name() + "' (" + step + ") has the same name as " + rival + ". Rename one of them.";
    }

    private static void checkSignature(Method method, List<String> problems) {
        int modifiers = method.getModifiers();
        if (!Modifier.isPublic(modifiers) || Modifier.isStatic(modifiers) || Modifier.isFinal(modifiers)) {
            problems.add("cannot be called through its container. Make it public, and neither static nor final.");
        }
        List<Parameter> inputs = StepMethod.inputs(method);
        if (method.getParameterCount() - inputs.size() > 1) {
            problems.add("takes more than one StepContext. Keep one.");
        }
        List<@Nullable String> names = inputs.stream().map(StepMethod::nameOf).toList();
        if (names.size() > 1 && names.contains(null)) {
            problems.add("has several parameters, whose names were not compiled in. "
                    + "Compile with -parameters, name each with @Named, or take one record.");
        } else if (names.stream().distinct().count() < names.size()) {
            problems.add("has two parameters of one name. Rename one.");
        }
        Class<?> result = method.getReturnType();
        if (Future.class.isAssignableFrom(result) && !CompletionStage.class.isAssignableFrom(result)) {
            problems.add("returns a Future, which could only be waited for on a thread. Return a CompletionStage.");
        }
    }

    private static void checkThread(
            WorkflowStep step, Class<?> beanClass, Method method, boolean ejb, List<String> problems) {
        boolean leavesTransaction = step.transactional()
                && Stream.<AnnotatedElement>of(method, beanClass)
                        .flatMap(element -> Arrays.stream(element.getAnnotations()))
                        .anyMatch(annotation -> annotation
                                .annotationType()
                                .getName()
                                .equals("jakarta.enterprise.concurrent.Asynchronous"));
        if (leavesTransaction || (ejb && nearest(Asynchronous.class, method, method.getDeclaringClass()) != null)) {
            problems.add("is @Asynchronous, so it would run apart from its step. "
                    + "Return a CompletionStage instead, and use StepContext.executor().");
        }
    }

    private static void checkTransaction(
            WorkflowStep step, Class<?> beanClass, Method method, boolean ejb, List<String> problems) {
        TransactionManagement management = beanClass.getAnnotation(TransactionManagement.class);
        if (ejb && management != null && management.value() == TransactionManagementType.BEAN) {
            if (step.transactional()) {
                problems.add("manages its own transactions, so its work would not commit with the workflow's. "
                        + "Let the container manage them" + OR_OPT_OUT);
            }
            return;
        }
        String attribute = ejb ? ejbAttribute(method) : cdiAttribute(beanClass, method);
        if (step.transactional() && !JOINING.contains(attribute)) {
            problems.add("has the transaction attribute " + attribute
                    + ", so its work need not commit with the workflow's. Use REQUIRED or MANDATORY" + OR_OPT_OUT);
        } else if (!step.transactional() && attribute.equals("MANDATORY")) {
            problems.add("is not transactional, yet its transaction attribute is MANDATORY. Remove one of the two.");
        }
    }

    /** An EJB's class-level attribute covers only the methods that this very class declares. */
    private static String ejbAttribute(Method method) {
        TransactionAttribute attribute = nearest(TransactionAttribute.class, method, method.getDeclaringClass());
        return attribute == null ? "REQUIRED" : attribute.value().name();
    }

    private static String cdiAttribute(Class<?> beanClass, Method method) {
        Transactional attribute = nearest(Transactional.class, method, beanClass);
        if (attribute != null) {
            return attribute.value().name();
        }
        for (Annotation stereotype : beanClass.getAnnotations()) {
            attribute = stereotype.annotationType().getAnnotation(Transactional.class);
            if (attribute != null) {
                return attribute.value().name();
            }
        }
        return "REQUIRED";
    }

    private static <A extends Annotation> @Nullable A nearest(Class<A> type, Method method, Class<?> owner) {
        A onMethod = method.getAnnotation(type);
        return onMethod != null ? onMethod : owner.getAnnotation(type);
    }
}
