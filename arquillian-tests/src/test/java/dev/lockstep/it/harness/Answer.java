package dev.lockstep.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** An HTTP answer. Its JSON is read as maps, lists, Longs and BigDecimals with their digits as written. */
public record Answer(int status, HttpHeaders headers, String body) {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.USE_LONG_FOR_INTS)
            .build();

    public static Object parse(String json) {
        return Unchecked.get(() -> JSON.readValue(json, Object.class));
    }

    /** A string as it is, anything else as JSON. */
    static String written(Object body) {
        return body instanceof String text ? text : Unchecked.get(() -> JSON.writeValueAsString(body));
    }

    public Answer expect(Integer... statuses) {
        assertThat(status).as("the status of %s", body).isIn((Object[]) statuses);
        return this;
    }

    /** The value at a path like {@code items.0.status}, or null. The empty path is the whole. */
    public Object at(String path) {
        Object value = parse(body);
        for (String part : path.isEmpty() ? new String[0] : path.split("\\.", -1)) {
            if (value instanceof List<?> list && Integer.parseInt(part) < list.size()) {
                value = list.get(Integer.parseInt(part));
            } else {
                value = value instanceof Map<?, ?> map ? map.get(part) : null;
            }
        }
        return value;
    }

    public String text(String path) {
        return Objects.toString(at(path), null);
    }

    @SuppressWarnings("unchecked")
    public Map<String, Object> map(String path) {
        return (Map<String, Object>) at(path);
    }

    @SuppressWarnings("unchecked")
    public List<Object> list(String path) {
        return (List<Object>) at(path);
    }

    @SuppressWarnings("unchecked")
    public List<Map<String, Object>> items() {
        return (List<Map<String, Object>>) at("items");
    }

    public String id() {
        return text("id");
    }

    public String header(String name) {
        return headers.firstValue(name).orElse(null);
    }
}
