package dev.lockstep.runtime.beans;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Type;
import dev.lockstep.core.values.Values;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Numbers, text and times convert by the language's rules rather than Jackson's: nothing is cut off or guessed. */
final class Scalars {
    private final SimpleModule module = new SimpleModule("lockstep");

    private Scalars() {}

    static boolean has(JavaType type) {
        boolean jdks = type.getRawClass().getName().startsWith("java.");
        return type.isPrimitive() || (jdks && !type.isMapLikeType() && !type.isJavaLangObject());
    }

    @SuppressWarnings("JavaUtilDate") // Entities still have them.
    static SimpleModule module() {
        Scalars all = new Scalars();
        all.read(Boolean.class, value -> (Boolean) as(Type.BOOL, value));
        all.read(String.class, value -> isTime(value) ? Values.text(value) : (String) as(Type.STRING, value));
        all.read(Long.class, value -> (Long) as(Type.INT, value));
        all.read(Integer.class, value -> (int) within(value, Integer.MIN_VALUE, Integer.MAX_VALUE));
        all.read(Short.class, value -> (short) within(value, Short.MIN_VALUE, Short.MAX_VALUE));
        all.read(Byte.class, value -> (byte) within(value, Byte.MIN_VALUE, Byte.MAX_VALUE));
        all.read(BigDecimal.class, Numbers::decimal);
        all.read(BigInteger.class, Scalars::whole);
        all.read(Double.class, value -> finite(Numbers.decimal(value).doubleValue(), value));
        all.read(Float.class, value -> (float) finite(Numbers.decimal(value).floatValue(), value));
        all.time(Duration.class, value -> (Duration) as(Type.DURATION, value), Values::of);
        all.time(LocalDate.class, Scalars::date, Values::of);
        all.time(Instant.class, Scalars::instant, Values::of);
        all.time(OffsetDateTime.class, value -> instant(value).atOffset(ZoneOffset.UTC), Values::of);
        all.time(ZonedDateTime.class, value -> instant(value).atZone(ZoneOffset.UTC), Values::of);
        all.time(LocalDateTime.class, value -> LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC), Values::of);
        all.time(Date.class, value -> Date.from(instant(value)), date -> Instant.ofEpochMilli(date.getTime()));
        all.time(Timestamp.class, value -> Timestamp.from(instant(value)), Timestamp::toInstant);
        all.time(java.sql.Date.class, value -> java.sql.Date.valueOf(date(value)), java.sql.Date::toLocalDate);
        return all.module;
    }

    @SuppressWarnings("unchecked")
    private <T> void read(Class<T> type, Function<Object, T> convert) {
        module.addDeserializer(type, new Reading<>(convert, true));
        Class<T> primitive = (Class<T>) MethodType.methodType(type).unwrap().returnType();
        if (primitive != type) {
            module.addDeserializer(primitive, new Reading<>(convert, false));
        }
    }

    private <T> void time(Class<T> type, Function<Object, T> convert, Function<T, @Nullable Object> back) {
        read(type, convert);
        module.addSerializer(type, new JsonSerializer<T>() {
            @Override
            public void serialize(T time, JsonGenerator out, SerializerProvider provider) throws IOException {
                out.writeEmbeddedObject(back.apply(time));
            }

            @Override
            public void serializeWithType(T time, JsonGenerator out, SerializerProvider provider, TypeSerializer type)
                    throws IOException {
                serialize(time, out, provider);
            }
        });
    }

    private static Object as(Type type, Object value) {
        return Objects.requireNonNull(type.coerce(value));
    }

    private static boolean isTime(Object value) {
        return value instanceof Instant || value instanceof LocalDate || value instanceof Duration;
    }

    private static Instant instant(Object value) {
        return (Instant) as(Type.TIMESTAMP, value);
    }

    private static LocalDate date(Object value) {
        return (LocalDate) as(Type.DATE, value);
    }

    private static long within(Object value, long least, long most) {
        long whole = (Long) as(Type.INT, value);
        if (whole < least || whole > most) {
            throw new BadValue("Expected an int from " + least + " to " + most + ", but found " + whole + ".");
        }
        return whole;
    }

    private static BigInteger whole(Object value) {
        try {
            return Numbers.decimal(value).toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw new BadValue("Expected a whole number, but found " + Values.describe(value) + ".", e);
        }
    }

    private static double finite(double near, Object value) {
        if (Double.isInfinite(near)) {
            throw new BadValue("Floating point cannot hold " + Values.describe(value) + ". Use a BigDecimal.");
        }
        return near;
    }

    private static final class Reading<T> extends JsonDeserializer<T> {
        private final Function<Object, T> convert;
        private final boolean nullable;

        Reading(Function<Object, T> convert, boolean nullable) {
            this.convert = convert;
            this.nullable = nullable;
        }

        @Override
        public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return convert.apply(
                    switch (in.currentToken()) {
                        case VALUE_STRING -> in.getText();
                        case VALUE_NUMBER_INT -> in.getLongValue();
                        case VALUE_NUMBER_FLOAT -> in.getDecimalValue();
                        case VALUE_EMBEDDED_OBJECT -> in.getEmbeddedObject();
                        default -> context.readValue(in, Object.class);
                    });
        }

        @Override
        public @Nullable T getNullValue(DeserializationContext context) throws JsonMappingException {
            if (!nullable) {
                throw JsonMappingException.from(context, "It is missing or null, which a Java primitive cannot be.");
            }
            return null;
        }
    }
}
