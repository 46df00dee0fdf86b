package dev.lockstep.runtime.beans;

import com.fasterxml.jackson.databind.JavaType;
import dev.lockstep.api.StepContext;
import dev.lockstep.api.spi.StepMethod;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Spreads a step's {@code with} over a method's parameters. */
final class Arguments {
    private static final String WITH = "with";

    private record Input(int position, @Nullable String name, JavaType type, Binder.Reader reader) {

        boolean isOptional() {
            return type.isReferenceType() || type.hasRawClass(Optional.class);
        }
    }

    private final List<Input> inputs = new ArrayList<>();
    private final List<String> names;
    private final int count;
    private final int contextPosition;
    private final boolean takesWholeMap;

    Arguments(Binder binder, Class<?> beanClass, Method method) {
        Parameter[] parameters = method.getParameters();
        int context = -1;
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].getType() == StepContext.class) {
                context = i;
            } else {
                JavaType type =
                        binder.typeOf(parameters[i].getParameterizedType(), method.getDeclaringClass(), beanClass);
                inputs.add(new Input(i, StepMethod.nameOf(parameters[i]), type, binder.reader(type)));
            }
        }
        count = parameters.length;
        contextPosition = context;
        names = inputs.stream().map(Input::name).filter(Objects::nonNull).toList();
        takesWholeMap = inputs.size() == 1 && (names.isEmpty() || isMadeFromMap(inputs.get(0).type));
    }

    @Nullable
    Object[] bind(@Nullable Object with, StepContext context) {
        @Nullable Object[] bound = new Object[count];
        if (contextPosition >= 0) {
            bound[contextPosition] = context;
        }
        if (inputs.size() == 1 && (takesWholeMap || !(with instanceof Map<?, ?>))) {
            Input only = inputs.get(0);
            if (with == null && !only.isOptional() && !only.type.isJavaLangObject()) {
                throw new BadValue("'with' is missing or null. Give it, or make the parameter an Optional.");
            }
            bound[only.position] = only.reader.read(with, WITH);
        } else {
            bindByName(with == null ? Map.of() : Values.asMap(with, "'with'"), bound);
        }
        return bound;
    }

    private void bindByName(Map<String, @Nullable Object> with, @Nullable Object[] bound) {
        for (String given : with.keySet()) {
            if (!names.contains(given)) {
                throw new BadValue("It has no parameter " + Values.quote(given) + "." + Spelling.suggest(given, names));
            }
        }
        for (Input input : inputs) {
            String field = WITH + "." + input.name;
            if (!with.containsKey(input.name) && !input.isOptional()) {
                throw new BadValue("'" + field + "' is missing. Give it, or make the parameter an Optional.");
            }
            bound[input.position] = input.reader.read(with.get(input.name), field);
        }
    }

    private static boolean isMadeFromMap(JavaType type) {
        if (type.isReferenceType()) {
            return isMadeFromMap(type.getReferencedType());
        }
        return !(type.isCollectionLikeType() || type.isArrayType() || type.isEnumType() || Scalars.has(type));
    }
}
