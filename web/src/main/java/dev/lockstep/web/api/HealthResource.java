package dev.lockstep.web.api;

import dev.lockstep.runtime.doctor.Doctor;
import dev.lockstep.runtime.node.Node;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Map;

@Path("/")
@ApplicationScoped
public class HealthResource {
    @Inject
    Node node;

    @Inject
    Doctor doctor;

    @GET
    @Path("health")
    @PermitAll
    public Response health() {
        boolean ready = node.isReady();
        return Answers.json(ready ? 200 : 503, Map.of("status", ready ? "up" : "down"))
                .build();
    }

    @GET
    @Path("doctor")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response doctor() {
        return Answers.ok(doctor.examine());
    }
}
