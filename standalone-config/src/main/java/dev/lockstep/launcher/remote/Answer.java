package dev.lockstep.launcher.remote;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object from the server, with exact numbers. It wraps values, and so may be larger and deeper than {@link
 * Json#parse} lets one value be; and an ObjectMapper takes longer to make than the rest of a command takes to run.
 */
record Answer(int status, Map<?, ?> members) {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(2 * (Limits.DIGITS + Limits.EXPONENT))
                    .maxNameLength(Limits.VALUE_SIZE)
                    .build())
            .build();

    static Answer parse(int status, String body) throws IOException {
        try (JsonParser in = FACTORY.createParser(body)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(in, "Not an object");
            }
            return new Answer(status, map(in));
        }
    }

    /** Text as it is, null as nothing, and all else as JSON. */
    String text(String name) {
        Object value = members.get(name);
        return value == null ? "" : value instanceof String text ? text : Json.write(value);
    }

    Answer object(String name) {
        return part(members.get(name));
    }

    List<?> list(String name) {
        return members.get(name) instanceof List<?> items ? items : List.of();
    }

    List<Answer> objects(String name) {
        return list(name).stream().map(this::part).toList();
    }

    private Answer part(@Nullable Object value) {
        return new Answer(status, value instanceof Map<?, ?> map ? map : Map.of());
    }

    private static @Nullable Object value(JsonParser in) throws IOException {
        return switch (in.currentToken()) {
            case START_OBJECT -> map(in);
            case START_ARRAY -> items(in);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getDecimalValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_NULL -> null;
            default -> in.getText();
        };
    }

    private static Map<String, @Nullable Object> map(JsonParser in) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        while (in.nextToken() != JsonToken.END_OBJECT) {
            String name = in.currentName();
            in.nextToken();
            members.put(name, value(in));
        }
        return members;
    }

    private static List<@Nullable Object> items(JsonParser in) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(in));
        }
        return items;
    }
}
