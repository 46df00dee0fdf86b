package dev.lockstep.web.console.workflows;

import dev.lockstep.core.language.Definition;
import dev.lockstep.runtime.definitions.DefinitionStore;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployments;
import dev.lockstep.runtime.definitions.Versions;
import dev.lockstep.runtime.definitions.Versions.Version;
import dev.lockstep.runtime.definitions.Workflow;
import dev.lockstep.runtime.storage.Page;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.diagram.Diagram;
import dev.lockstep.web.console.diagram.Marks;
import dev.lockstep.web.console.pages.Link;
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
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Path("/workflows")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class WorkflowPages {
    @Inject
    DefinitionStore store;

    @Inject
    Definitions definitions;

    @Inject
    Deployments deployments;

    @Inject
    Versions versions;

    @GET
    public View list(@QueryParam("after") @Nullable String after) {
        Page<Workflow> page = store.list(Parameters.page(null, after));
        Map<String, Version> newest = versions
                .newest(page.items().stream().map(Workflow::name).toList())
                .stream()
                .collect(Collectors.toMap(Version::workflow, version -> version));
        return View.of("workflows/list").with("page", page).with("newest", newest);
    }

    @GET
    @Path("{name}")
    public View show(
            @PathParam("name") String name,
            @QueryParam("version") @Nullable String version,
            @QueryParam("after") @Nullable String after) {
        Workflow workflow = store.workflow(name);
        int number = number("version", version, workflow.version());
        Definition definition = definitions.version(name, number).definition();
        return View.of("workflows/page")
                .with("workflow", workflow)
                .with("version", number)
                .with("definition", definition)
                .with("diagram", Diagram.svg(definition, Marks.NONE))
                .with("versions", versions.of(name, Parameters.page("10", after)));
    }

    @GET
    @Path("{name}/difference")
    public View difference(
            @PathParam("name") String name,
            @QueryParam("from") @Nullable String from,
            @QueryParam("to") @Nullable String to) {
        Workflow workflow = store.workflow(name);
        int later = number("to", to, workflow.version());
        int earlier = number("from", from, Math.max(1, later - 1));
        return View.of("workflows/difference")
                .with("workflow", workflow)
                .with("from", earlier)
                .with("to", later)
                .with(
                        "lines",
                        Difference.between(
                                store.version(name, earlier).source(),
                                store.version(name, later).source()));
    }

    @POST
    @Path("{name}/activate")
    @RolesAllowed({Roles.AUTHOR, Roles.OPERATOR, Roles.ADMIN})
    public Response activate(@PathParam("name") String name) {
        deployments.setActive(name, true);
        return View.redirect(
                Link.to("workflows", name).href(), "Activated. It can be started, and its triggers are live.");
    }

    @POST
    @Path("{name}/deactivate")
    @RolesAllowed({Roles.AUTHOR, Roles.OPERATOR, Roles.ADMIN})
    public Response deactivate(@PathParam("name") String name) {
        deployments.setActive(name, false);
        return View.redirect(
                Link.to("workflows", name).href(), "Deactivated. No instance starts; those under way go on.");
    }

    private static int number(String name, @Nullable String text, int otherwise) {
        return text == null || text.isEmpty() ? otherwise : Parameters.number(name, text);
    }
}
