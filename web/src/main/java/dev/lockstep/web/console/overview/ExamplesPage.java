package dev.lockstep.web.console.overview;

import dev.lockstep.core.language.Definition;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployments;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Link;
import dev.lockstep.web.console.pages.View;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** The examples that need no tables or beans. The build copies them into the archive. */
@Path("/examples")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class ExamplesPage {
    /** The first runs to its end by itself, so that a new user's first instance does not stall. */
    private static final List<String> FILES = List.of(
            "patterns/structured-loop.yaml",
            "patterns/parallel.yaml",
            "patterns/deferred-choice.yaml",
            "approval/approval.yaml");

    @Inject
    Deployments deployments;

    @Inject
    Definitions definitions;

    @GET
    public View list() {
        return View.of("overview/examples").with("examples", examples());
    }

    @POST
    @Path("{name}")
    @RolesAllowed({Roles.AUTHOR, Roles.ADMIN})
    public Response deploy(@PathParam("name") String name, @Context SecurityContext caller) {
        Definition example = examples().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no example '" + name + "'."));
        String page = Link.to("workflows", name).href();
        if (exists(name)) {
            // One click must not put an example in the place of someone's own workflow.
            return View.redirect(page, "A workflow of this name is deployed already, and is left as it is.");
        }
        deployments.deploy(example, caller.getUserPrincipal().getName());
        if (caller.isUserInRole(Roles.CLIENT) || caller.isUserInRole(Roles.ADMIN)) {
            return View.redirect(
                    Link.to("workflows", name, "start").href(),
                    "The example is deployed. Start an instance to see it run.");
        }
        return View.redirect(page, "The example is deployed. Starting an instance takes the role client.");
    }

    private boolean exists(String name) {
        try {
            definitions.requireKnown(name);
            return true;
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.NOT_FOUND) {
                throw refusal;
            }
            return false;
        }
    }

    private List<Definition> examples() {
        return FILES.stream().map(ExamplesPage::source).map(deployments::check).toList();
    }

    private static String source(String file) {
        try (InputStream in = ExamplesPage.class.getResourceAsStream("/examples/" + file)) {
            return new String(Objects.requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
