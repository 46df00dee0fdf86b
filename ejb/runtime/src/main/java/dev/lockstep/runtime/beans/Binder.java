package dev.lockstep.runtime.beans;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.LRUMap;
import com.fasterxml.jackson.databind.util.LookupCache;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into one archive's Java objects, and back. Jackson does it from tokens in memory, so no text is parsed
 * and no digit or type is lost. All its caches are the binder's own, so they go with the archive.
 */
final class Binder {
    private final ObjectMapper mapper;
    private final ObjectReader untyped;

    Binder() {
        LookupCache<Object, JavaType> types = new LRUMap<>(16, 1000);
        mapper = JsonMapper.builder()
                .typeFactory(TypeFactory.defaultInstance().withCache(types))
                .annotationIntrospector(new JacksonAnnotationIntrospector())
                .addModules(new Jdk8Module(), new JavaTimeModule(), Scalars.module())
                .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .build();
        untyped = mapper.readerFor(Object.class);
    }

    /** Makes objects of one type. */
    interface Reader {
        /** Errors call the value by the name. */
        @Nullable
        Object read(@Nullable Object value, String name);
    }

    /** The type of a member, with the type variables of its class as the bean class fills them in. */
    JavaType typeOf(Type declared, Class<?> declaringClass, Class<?> beanClass) {
        TypeFactory types = mapper.getTypeFactory();
        return types.resolveMemberType(
                declared,
                types.constructType(beanClass).findSuperType(declaringClass).getBindings());
    }

    Reader reader(JavaType type) {
        ObjectReader reader = mapper.readerFor(type);
        return (value, name) -> {
            try (TokenBuffer tokens = new TokenBuffer(mapper, false)) {
                Json.write(value, tokens, Binder::embed);
                return reader.readValue(tokens.asParser());
            } catch (JsonProcessingException e) {
                throw new BadValue("'" + name + path(e) + "': " + explain(e, value), e);
            } catch (BadValue e) {
                throw new BadValue("'" + name + "': " + e.getMessage(), e);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    @Nullable
    Object toValue(@Nullable Object java) {
        if (java == null || java instanceof String || java instanceof Number || java instanceof Boolean) {
            return Values.of(java);
        }
        try (TokenBuffer tokens = new TokenBuffer(mapper, false)) {
            mapper.writeValue(tokens, java);
            return Values.of(untyped.readValue(tokens.asParser(), Object.class));
        } catch (StackOverflowError e) {
            throw endless();
        } catch (JsonProcessingException e) {
            if (e.getCause() instanceof StackOverflowError) {
                throw endless();
            }
            String path = path(e).replaceFirst("^\\.", "");
            throw new BadValue((path.isEmpty() ? "" : "'" + path + "': ") + explainWriting(e), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Decimals and times reach the bean's types as they are, and not through text. */
    private static void embed(Object value, JsonGenerator out) throws IOException {
        if (value instanceof BigDecimal decimal) {
            out.writeNumber(decimal);
        } else {
            out.writeEmbeddedObject(value);
        }
    }

    private static TooLarge endless() {
        return new TooLarge("It holds itself, or is nested too deeply. Return a record of what the workflow needs.");
    }

    private static List<JsonMappingException.Reference> places(JsonProcessingException e) {
        return e instanceof JsonMappingException mapping ? mapping.getPath() : List.of();
    }

    private static String path(JsonProcessingException e) {
        StringBuilder path = new StringBuilder();
        for (var place : places(e)) {
            path.append(place.getFieldName() != null ? "." + place.getFieldName() : "[" + place.getIndex() + "]");
        }
        return path.toString();
    }

    private static String explain(JsonProcessingException e, @Nullable Object whole) {
        if (e instanceof UnrecognizedPropertyException unknown) {
            Collection<Object> known = unknown.getKnownPropertyIds();
            List<String> fields = known == null
                    ? List.of()
                    : known.stream().map(String::valueOf).toList();
            return unknown.getReferringClass().getSimpleName() + " has no such field."
                    + Spelling.suggest(unknown.getPropertyName(), fields);
        }
        if (e.getCause() instanceof RuntimeException refusal && !(e instanceof MismatchedInputException)) {
            return refusal instanceof BadValue ? String.valueOf(refusal.getMessage()) : refusal.toString();
        }
        if (e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return "Expected " + expected(mismatch.getTargetType()) + ", but found "
                    + Values.describe(partOf(whole, places(e))) + ".";
        }
        return e.getOriginalMessage();
    }

    private static String explainWriting(JsonProcessingException e) {
        if (e instanceof InvalidDefinitionException invalid && invalid.getType() != null) {
            return "A " + invalid.getType().getRawClass().getName()
                    + " cannot be a workflow value. Use a record, or a class with getters.";
        }
        return e.getOriginalMessage();
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return "one of " + Arrays.toString(type.getEnumConstants());
        }
        if (type.isArray() || Collection.class.isAssignableFrom(type)) {
            return "a list";
        }
        if (Map.class.isAssignableFrom(type)) {
            return "a map";
        }
        boolean users = !type.isPrimitive() && !type.getName().startsWith("java.");
        return (users ? "a map with the fields of " : "a value for a Java ") + type.getSimpleName();
    }

    private static @Nullable Object partOf(@Nullable Object whole, List<JsonMappingException.Reference> places) {
        Object part = whole;
        for (var place : places) {
            if (part instanceof Map<?, ?> map && place.getFieldName() != null) {
                part = map.get(place.getFieldName());
            } else if (part instanceof List<?> list && place.getIndex() >= 0 && place.getIndex() < list.size()) {
                part = list.get(place.getIndex());
            }
        }
        return part;
    }
}
