package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.values.Json;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One request of an {@code http} step. */
public final class HttpCall extends Call {
    private final Wait.Http request;

    HttpCall(Row row, Instant at, Wait.Http request) {
        super(row, at);
        this.request = request;
    }

    public String endpoint() {
        return request.endpoint();
    }

    public String method() {
        return request.method();
    }

    public String path() {
        return request.path();
    }

    public Map<String, @Nullable Object> query() {
        return request.query();
    }

    public Map<String, @Nullable Object> headers() {
        return request.headers();
    }

    public @Nullable Object body() {
        return request.body();
    }

    /** One member of the body. */
    public @Nullable Object body(String name) {
        return member(body(), "the request's body", name);
    }

    public String idempotencyKey() {
        return request.idempotencyKey();
    }

    @Override
    public String toString() {
        return method() + " " + endpoint() + " " + path() + " " + Json.write(body());
    }
}
