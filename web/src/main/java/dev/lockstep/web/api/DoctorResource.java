package dev.lockstep.web.api;

import dev.lockstep.runtime.doctor.Doctor;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("/")
@ApplicationScoped
public class DoctorResource {
    @Inject
    Doctor doctor;

    @GET
    @Path("doctor")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response doctor() {
        return Answers.ok(doctor.examine());
    }
}
