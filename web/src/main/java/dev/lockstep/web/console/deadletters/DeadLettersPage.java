package dev.lockstep.web.console.deadletters;

import dev.lockstep.runtime.deadletters.DeadLetters;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Item;
import dev.lockstep.web.console.pages.View;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

@Path("/dead-letters")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class DeadLettersPage {
    private static final String LIST = "/console/dead-letters";

    @Inject
    DeadLetters letters;

    @GET
    public View list(@QueryParam("after") @Nullable String after) {
        return View.of("deadletters/list")
                .with("page", letters.list(Parameters.page(null, after)))
                .with("after", after);
    }

    @GET
    @Path("{id}")
    public View show(@PathParam("id") String id) {
        return View.of("deadletters/page")
                .with("letter", new Item(letters.get(id).toValue()));
    }

    @POST
    @Path("{id}/replay")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response replay(@PathParam("id") String id) {
        letters.replay(id);
        return View.redirect(LIST, "Replayed. If it fails again, it comes back here.");
    }

    @POST
    @Path("{id}/delete")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response delete(@PathParam("id") String id) {
        letters.delete(id);
        return View.redirect(LIST, "Deleted.");
    }
}
