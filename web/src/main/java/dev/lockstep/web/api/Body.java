package dev.lockstep.web.api;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.messaging.Incoming;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's JSON object, whatever its content type says. An empty body is an empty object. */
public record Body(Map<String, @Nullable Object> members) {
    /** Every worker can hold a body below this size at once. */
    private static final int SMALL = 64 * 1024;

    /** Refuses a member that is not among those named: a misspelt one must not be silently dropped. */
    static Body read(InputStream in, String... known) throws IOException {
        Body body = readAny(in);
        Parameters.requireKnown(body.members.keySet(), known);
        return body;
    }

    static Body readAny(InputStream in) throws IOException {
        byte[] bytes = bytes(in);
        try {
            return new Body(bytes.length == 0 ? Map.of() : Values.asMap(Json.parse(bytes), "The body"));
        } catch (TooLarge tooLarge) {
            throw Refusal.invalid(tooLarge);
        } catch (BadValue malformed) {
            throw new Refusal(Refusal.Kind.MALFORMED, String.valueOf(malformed.getMessage()));
        }
    }

    public static String readText(InputStream in) throws IOException {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes(in)))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new Refusal(Refusal.Kind.MALFORMED, "The body is not UTF-8. Save the file as UTF-8.");
        }
    }

    @Nullable
    Object value(String name) {
        return members.get(name);
    }

    /** A number is taken as its digits, since keys and correlations often are numbers. */
    @Nullable
    String text(String name) {
        Object value = members.get(name);
        if (value != null && !(value instanceof String || value instanceof Number)) {
            throw wrongType(name, "text");
        }
        return value == null ? null : Values.text(value);
    }

    String requiredText(String name) {
        String text = text(name);
        if (text == null) {
            throw Refusal.invalid("The body needs '" + name + "'.");
        }
        return text;
    }

    Map<String, @Nullable Object> map(String name) {
        Object value = members.get(name);
        if (value != null && !(value instanceof Map)) {
            throw wrongType(name, "an object");
        }
        return value == null ? Map.of() : Values.asMap(value, name);
    }

    boolean flag(String name) {
        Object value = members.get(name);
        if (value != null && !(value instanceof Boolean)) {
            throw wrongType(name, "true or false");
        }
        return Boolean.TRUE.equals(value);
    }

    private Refusal wrongType(String name, String expected) {
        return Refusal.invalid(
                "'%s' must be %s, not %s.".formatted(name, expected, Values.typeName(members.get(name))));
    }

    private static byte[] bytes(InputStream in) throws IOException {
        byte[] head = in.readNBytes(SMALL);
        if (head.length < SMALL) {
            return head;
        }
        Doorway.admitLargeBody();
        byte[] bytes = new SequenceInputStream(new ByteArrayInputStream(head), in).readNBytes(Incoming.LARGEST + 1);
        if (bytes.length > Incoming.LARGEST) {
            throw new Refusal(Refusal.Kind.TOO_LARGE, "The body is over the limit of 10 MB.");
        }
        return bytes;
    }
}
