package dev.lockstep.web.console.workflows;

import dev.lockstep.core.language.Definition;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.engine.Result;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Form;
import dev.lockstep.web.console.pages.Link;
import dev.lockstep.web.console.pages.Refused;
import dev.lockstep.web.console.pages.View;
import dev.lockstep.web.console.pages.Visit;
import dev.lockstep.web.console.tasks.Answer;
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
import java.util.Objects;
import java.util.UUID;

/** Starts an instance from a form. The form carries an idempotency key, so posting it twice starts one. */
@Path("/workflows/{name}/start")
@ApplicationScoped
@RolesAllowed({Roles.CLIENT, Roles.ADMIN})
public class StartPage {
    @Inject
    Definitions definitions;

    @Inject
    Engine engine;

    @GET
    public View show(@PathParam("name") String name) {
        return page(
                definitions.toStart(name).definition(),
                Refused.NONE,
                UUID.randomUUID().toString());
    }

    @POST
    public Response start(@PathParam("name") String name, @Context SecurityContext caller, InputStream in)
            throws IOException {
        Form form = Form.read(in);
        Definition definition = definitions.toStart(name).definition();
        Answer input = Answer.read(definition.input().fields(), form);
        Refused refused = new Refused("start", form, 422, "Mend the marked fields.", input.problems());
        if (input.problems().isEmpty()) {
            try {
                String actor = caller.getUserPrincipal().getName();
                Result result = engine.start(Start.of(name, input.values(), form.given("start.key"), actor)
                        .once(form.given("start.once")));
                return started(result, caller);
            } catch (RuntimeException failure) {
                refused = Refused.by(failure, "start", form);
            }
        }
        // A start that went unanswered may have happened, so its next try keeps the key.
        String once = refused.status() >= 500
                ? form.text("start.once")
                : UUID.randomUUID().toString();
        return page(definition, refused, once).status(refused.status());
    }

    /** An instance's page is closed to one who is only a client, and so needs the id to follow it over REST. */
    private static Response started(Result result, SecurityContext caller) {
        InstanceId id = Objects.requireNonNull(result.instance());
        String notice = result.kind() == Outcome.Kind.APPLIED ? "Started." : "This instance had been started already.";
        return Visit.reads(caller::isUserInRole)
                ? View.redirect(Link.to("instances", id).href(), notice)
                : View.redirect(Link.to("tasks").href(), notice + " Its id is " + id + ".");
    }

    private static View page(Definition definition, Refused refused, String once) {
        return View.of("workflows/start")
                .with("definition", definition)
                .with("refused", refused)
                .with("once", once);
    }
}
