package dev.lockstep.core.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values as JSON: numbers with exactly their digits, and times as ISO 8601 text. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            // Keys are users' data: they must not fill a table that all parsers share.
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Numbers.LONGEST_TEXT)
                    .maxStringLength(Limits.VALUE_SIZE)
                    .maxNameLength(Limits.VALUE_SIZE)
                    .build())
            .build();

    private Json() {}

    public static @Nullable Object parse(String text) {
        return JsonReader.read(FACTORY, text.startsWith("\uFEFF") ? text.substring(1) : text);
    }

    public static @Nullable Object parse(byte[] utf8) {
        try {
            return parse(UTF_8.newDecoder().decode(ByteBuffer.wrap(utf8)).toString());
        } catch (CharacterCodingException e) {
            throw new BadValue("The JSON is not valid UTF-8. Save or send it in that encoding.", e);
        }
    }

    /** Writes a value, or any maps and collections of values. */
    public static String write(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    public static byte[] bytes(@Nullable Object value) {
        return write(value).getBytes(UTF_8);
    }

    /** Writes what JSON has no single form for: a decimal, a time, or something that is no value. */
    public interface Others {
        void write(Object value, JsonGenerator out) throws IOException;
    }

    public static void write(@Nullable Object value, JsonGenerator out, Others others) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof Long whole) {
            out.writeNumber(whole.longValue());
        } else if (value instanceof Boolean bool) {
            out.writeBoolean(bool);
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (var member : map.entrySet()) {
                out.writeFieldName(String.valueOf(member.getKey()));
                write(member.getValue(), out, others);
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item, out, others);
            }
            out.writeEndArray();
        } else {
            others.write(value, out);
        }
    }

    private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        write(value, out, Json::writeOther);
    }

    private static void writeOther(Object value, JsonGenerator out) throws IOException {
        if (value instanceof BigDecimal decimal) {
            out.writeNumber(decimal.toPlainString());
        } else if (value instanceof Instant || value instanceof LocalDate || value instanceof Duration) {
            out.writeString(value.toString());
        } else {
            write(Values.of(value), out);
        }
    }
}
