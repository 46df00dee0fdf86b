package dev.lockstep.web.api;

import dev.lockstep.runtime.deadletters.DeadLetter;
import dev.lockstep.runtime.deadletters.DeadLetters;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path("/dead-letters")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class DeadLettersResource {
    @Inject
    DeadLetters letters;

    @GET
    public Response list(@QueryParam("limit") @Nullable String limit, @QueryParam("after") @Nullable String after) {
        return Answers.ok(letters.list(Parameters.page(limit, after)).toValue(DeadLetter::toValue));
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return Answers.ok(letters.get(id).toValue());
    }

    @POST
    @Path("{id}/replay")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response replay(@PathParam("id") String id) {
        letters.replay(id);
        return Answers.ok(Map.of("replayed", id));
    }

    @DELETE
    @Path("{id}")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response delete(@PathParam("id") String id) {
        letters.delete(id);
        return Response.noContent().build();
    }
}
