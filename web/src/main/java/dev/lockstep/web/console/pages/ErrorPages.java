package dev.lockstep.web.console.pages;

import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.web.api.Problems;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.lang.System.Logger.Level;

/** Answers every failure with a page that names the cause. */
@Provider
public class ErrorPages implements ExceptionMapper<Throwable> {
    private static final System.Logger LOG = System.getLogger(ErrorPages.class.getName());

    @Override
    public Response toResponse(Throwable failure) {
        if (failure instanceof WebApplicationException http) {
            int status = http.getResponse().getStatus();
            return page(
                    status,
                    switch (status) {
                        case 403 -> "Your roles do not allow this. An administrator can give you more.";
                        case 404 -> "There is no page at this address.";
                        default -> String.valueOf(Problems.plain(status).get("detail"));
                    });
        }
        Refusal refusal = Problems.refusal(failure);
        if (refusal == null) {
            LOG.log(Level.ERROR, "A page failed", failure);
            return page(500, "The server's log has the cause.");
        }
        return page(refusal.kind().status(), String.valueOf(refusal.getMessage()));
    }

    private static Response page(int status, String detail) {
        String title = switch (status) {
            case 403 -> "Not allowed";
            case 404 -> "Not found";
            case 500 -> "Something went wrong";
            case 503 -> "Not available now";
            default -> "That cannot be done";
        };
        return View.of("error").with("title", title).with("detail", detail).status(status);
    }
}
