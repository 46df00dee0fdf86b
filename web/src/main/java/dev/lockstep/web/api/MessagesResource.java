package dev.lockstep.web.api;

import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.messages.Delivery;
import dev.lockstep.runtime.requests.Request;
import dev.lockstep.runtime.requests.RequestQueue;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path("/messages")
@ApplicationScoped
@RolesAllowed({Roles.CLIENT, Roles.OPERATOR, Roles.ADMIN})
public class MessagesResource {
    @Inject
    Engine engine;

    @Inject
    RequestQueue queue;

    @POST
    public Response send(
            @HeaderParam(HttpHeaders.IF_MATCH) @Nullable String ifMatch,
            @HeaderParam("Prefer") List<String> prefer,
            @Context SecurityContext caller,
            InputStream in)
            throws IOException {
        Body body = Body.read(in, "name", "body", "id", "instance", "workflow", "key", "correlation", "reason");
        Delivery delivery = new Delivery(
                body.requiredText("name"),
                body.value("body"),
                Delivery.address(
                        body.text("instance"), body.text("workflow"), body.text("key"), body.text("correlation")),
                body.text("id"),
                caller.getUserPrincipal().getName(),
                Parameters.revision(ifMatch),
                Parameters.given(body.text("reason")));
        return Parameters.prefersAsync(prefer)
                ? Answers.queued(queue.add(Request.of(delivery)))
                : Answers.of(engine.send(delivery));
    }
}
