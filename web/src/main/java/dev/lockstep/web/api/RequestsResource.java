package dev.lockstep.web.api;

import dev.lockstep.runtime.requests.RequestStore;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;

/** Open to clients too, who must be able to follow what they queued. */
@Path("/requests")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.CLIENT, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class RequestsResource {
    @Inject
    RequestStore store;

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return Response.ok(store.fate(id), MediaType.APPLICATION_JSON_TYPE).build();
    }
}
