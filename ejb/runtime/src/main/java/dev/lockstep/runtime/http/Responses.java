package dev.lockstep.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns an endpoint's answer into the step's result, or its error. */
public final class Responses {
    private static final Pattern JSON = Pattern.compile("(?i)\\s*application/(?:[^;\\s]+\\+)?json\\s*(?:;.*)?");
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset=\"?([A-Za-z0-9][\\w.:+-]*)");

    private Responses() {}

    static Object valueOf(Wait.Http request, HttpResponse<byte[]> response) {
        int status = response.statusCode();
        Map<String, @Nullable Object> headers = new LinkedHashMap<>();
        response.headers().map().forEach((name, values) -> {
            if (!name.startsWith(":")) {
                headers.put(name.toLowerCase(Locale.ROOT), String.join(", ", values));
            }
        });
        return valueOf(request, status, headers, body(response, status / 100 == 2));
    }

    /** Throws the {@link StepError} of a status that is not 2xx. */
    public static Object valueOf(
            Wait.Http request, int status, Map<String, @Nullable Object> headers, @Nullable Object body) {
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        answer.put("status", status);
        answer.put("headers", headers);
        answer.put("body", body);
        Map<String, @Nullable Object> value = Values.map(answer);
        if (status / 100 == 2) {
            return value;
        }
        String message = "Endpoint '%s' answered %d.%s"
                .formatted(request.endpoint(), status, status / 100 == 3 ? " Redirects are not followed." : "");
        throw StepError.harmless(new WorkflowError("http.status." + status, message, value, null));
    }

    private static @Nullable Object body(HttpResponse<byte[]> response, boolean success) {
        if (response.body().length == 0) {
            return null;
        }
        String type = response.headers().firstValue("Content-Type").orElse("");
        String text = new String(response.body(), charset(type));
        try {
            return JSON.matcher(type).matches() ? Json.parse(text) : text;
        } catch (BadValue e) {
            // A gateway's error page is often mislabelled, and its status is what the workflow needs to see.
            if (success) {
                throw e;
            }
            return text;
        }
    }

    private static Charset charset(String contentType) {
        Matcher named = CHARSET.matcher(contentType);
        if (!named.find()) {
            return UTF_8;
        }
        if (!Charset.isSupported(named.group(1))) {
            throw new BadValue("Its charset " + Values.quote(named.group(1)) + " is unknown.");
        }
        return Charset.forName(named.group(1));
    }
}
