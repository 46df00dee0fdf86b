package dev.lockstep.web.api;

import dev.lockstep.runtime.schedules.Schedules;
import dev.lockstep.runtime.storage.Document;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("/workflows/{name}/schedules")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class SchedulesResource {
    @Inject
    Schedules schedules;

    @GET
    public Response list(@PathParam("name") String name) {
        return Answers.ok(
                Document.of("items", schedules.describe(name)).and("next", null).toMap());
    }
}
