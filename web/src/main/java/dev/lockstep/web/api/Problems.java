package dev.lockstep.web.api;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.turns.Failures;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Answers every failure with an RFC 9457 problem document. */
@Provider
public class Problems implements ExceptionMapper<Throwable> {
    static final String MEDIA_TYPE = "application/problem+json";

    private static final System.Logger LOG = System.getLogger(Problems.class.getName());

    @Override
    public Response toResponse(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return toResponse(failure.getCause());
        }
        if (failure instanceof WebApplicationException http) {
            int status = http.getResponse().getStatus();
            return problem(status, plain(status))
                    .header(HttpHeaders.ALLOW, http.getResponse().getHeaderString(HttpHeaders.ALLOW))
                    .build();
        }
        Refusal refusal = refusal(failure);
        if (refusal == null) {
            LOG.log(Level.ERROR, "A request failed", failure);
            return problem(500, plain(500)).build();
        }
        return problem(refusal.kind().status(), refusal.toProblem())
                .header(HttpHeaders.RETRY_AFTER, refusal.isPassing() ? "1" : null)
                .build();
    }

    /** For what the container refuses before the engine hears of it. */
    public static Map<String, @Nullable Object> plain(int status) {
        Response.Status known = Response.Status.fromStatusCode(status);
        String detail = switch (status) {
            case 401 -> "Log in with HTTP Basic. The first user is admin.";
            case 403 -> "Your roles do not allow this call.";
            case 404 -> "There is nothing at this path. The REST interface is under /api.";
            case 405 -> "This path does not take that method.";
            case 500 -> "The server's log has the cause.";
            case 503 -> "Your login cannot be checked now. Nothing was done. Try again.";
            default -> "The request cannot be served.";
        };
        return Document.of("type", "about:blank")
                .and("title", known == null ? "Error" : known.getReasonPhrase())
                .and("status", (long) status)
                .and("detail", detail)
                .toMap();
    }

    /** Null for a failure that is the server's own fault. */
    public static @Nullable Refusal refusal(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof BadValue value) {
            return Refusal.invalid(value);
        }
        if (failure instanceof BadDefinition definition) {
            int count = definition.problems().size();
            return Refusal.invalid("The definition has " + count + (count == 1 ? " problem." : " problems."))
                    .with(
                            "problems",
                            definition.problems().stream()
                                    .map(problem -> Document.of("line", (long) problem.line())
                                            .and("column", (long) problem.column())
                                            .and("message", problem.message())
                                            .toMap())
                                    .toList());
        }
        if (failure instanceof IOException) {
            return new Refusal(Refusal.Kind.MALFORMED, "The body could not be read: " + failure.getMessage());
        }
        String passing = Failures.passingReason(failure);
        return passing == null
                ? null
                : new Refusal(Refusal.Kind.UNAVAILABLE, "The engine cannot answer now (" + passing + "). Try again.");
    }

    private static Response.ResponseBuilder problem(int status, Object document) {
        return Response.status(status).type(MEDIA_TYPE).entity(Json.bytes(document));
    }
}
