package dev.lockstep.api.spi;

import dev.lockstep.api.StepContext;
import dev.lockstep.api.WorkflowStep;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.inject.Named;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A {@link WorkflowStep} method that has passed the rules.
 *
 * @param method as the author declared it, with its generic types and its parameters' names
 * @param view the bean type through which it is called
 * @param entry the same method as that view has it
 */
public record StepMethod(WorkflowStep step, Bean<?> bean, boolean ejb, Method method, Class<?> view, Method entry) {

    public String name() {
        return step.value();
    }

    public boolean isAsynchronous() {
        return CompletionStage.class.isAssignableFrom(method.getReturnType());
    }

    /** The parameters that {@code with} binds to. */
    public static List<Parameter> inputs(Method method) {
        return Arrays.stream(method.getParameters())
                .filter(parameter -> parameter.getType() != StepContext.class)
                .toList();
    }

    /** Null when the compiler has not kept it. */
    public static @Nullable String nameOf(Parameter parameter) {
        Named named = parameter.getAnnotation(Named.class);
        if (named != null && !named.value().isEmpty()) {
            return named.value();
        }
        return parameter.isNamePresent() ? parameter.getName() : null;
    }

    @Override
    public String toString() {
        return bean.getBeanClass().getName() + "." + method.getName();
    }
}
