package dev.lockstep.testkit;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a stubbed endpoint answers. */
public record Response(
        int status, Map<String, String> headers, @Nullable Object body) {

    public static Response of(int status) {
        return of(status, null);
    }

    public static Response of(int status, @Nullable Object body) {
        return new Response(status, Map.of(), body);
    }
}
