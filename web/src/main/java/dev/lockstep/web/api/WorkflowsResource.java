package dev.lockstep.web.api;

import dev.lockstep.core.language.Definition;
import dev.lockstep.runtime.definitions.DefinitionStore;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployments;
import dev.lockstep.runtime.definitions.Workflow;
import dev.lockstep.runtime.definitions.WorkflowVersion;
import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.engine.Result;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.requests.Request;
import dev.lockstep.runtime.requests.RequestQueue;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.turns.Outcome;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Path("/workflows")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class WorkflowsResource {
    @Inject
    Deployments deployments;

    @Inject
    DefinitionStore store;

    @Inject
    Definitions definitions;

    @Inject
    Engine engine;

    @Inject
    RequestQueue queue;

    @POST
    @RolesAllowed({Roles.AUTHOR, Roles.ADMIN})
    public Response deploy(
            @QueryParam("dryRun") @Nullable String dryRun, @Context SecurityContext caller, InputStream in)
            throws IOException {
        boolean checkOnly = Parameters.flag("dryRun", dryRun);
        Definition definition = deployments.check(Body.readText(in));
        if (checkOnly) {
            return Answers.ok(Document.of("workflow", definition.name())
                    .and("warnings", deployments.warnings(definition))
                    .toMap());
        }
        DefinitionStore.Stored stored =
                deployments.deploy(definition, caller.getUserPrincipal().getName());
        Document answer = summary(stored.workflow()).and("warnings", deployments.warnings(definition));
        return Answers.json(stored.changed() ? 201 : 200, answer.toMap()).build();
    }

    @GET
    public Response list(@QueryParam("limit") @Nullable String limit, @QueryParam("after") @Nullable String after) {
        return Answers.ok(store.list(Parameters.page(limit, after))
                .toValue(workflow -> summary(workflow).toMap()));
    }

    @GET
    @Path("{name}")
    public Response newest(@PathParam("name") String name) {
        Workflow workflow = store.workflow(name);
        return version(workflow, workflow.version());
    }

    @GET
    @Path("{name}/versions/{version}")
    public Response version(@PathParam("name") String name, @PathParam("version") String version) {
        return version(store.workflow(name), Parameters.number("version", version));
    }

    @POST
    @Path("{name}/activate")
    @RolesAllowed({Roles.AUTHOR, Roles.OPERATOR, Roles.ADMIN})
    public Response activate(@PathParam("name") String name) {
        return Answers.ok(summary(deployments.setActive(name, true)).toMap());
    }

    @POST
    @Path("{name}/deactivate")
    @RolesAllowed({Roles.AUTHOR, Roles.OPERATOR, Roles.ADMIN})
    public Response deactivate(@PathParam("name") String name) {
        return Answers.ok(summary(deployments.setActive(name, false)).toMap());
    }

    @POST
    @Path("{name}/instances")
    @RolesAllowed({Roles.CLIENT, Roles.ADMIN})
    public Response start(
            @PathParam("name") String name,
            @HeaderParam("Prefer") List<String> prefer,
            @HeaderParam("Idempotency-Key") @Nullable String idempotencyKey,
            @Context SecurityContext caller,
            InputStream in)
            throws IOException {
        Body body = Body.read(in, "input", "key");
        Start start = Start.of(
                        name,
                        body.map("input"),
                        body.text("key"),
                        caller.getUserPrincipal().getName())
                .once(idempotencyKey);
        if (Parameters.prefersAsync(prefer)) {
            return Answers.queued(queue.add(Request.of(start)));
        }
        Result result = engine.start(start);
        InstanceView view = Objects.requireNonNull(result.view());
        return Answers.instance(result.kind() == Outcome.Kind.APPLIED ? 201 : 200, view)
                .header(HttpHeaders.LOCATION, "/api/instances/" + result.instance())
                .build();
    }

    private Response version(Workflow workflow, int number) {
        WorkflowVersion version = store.version(workflow.name(), number);
        Definition definition = definitions.version(workflow.name(), number).definition();
        return Answers.ok(summary(workflow)
                .and("version", (long) number)
                .and("description", definition.description())
                .and("input", definition.input().toValue())
                .and("deployedAt", version.deployedAt())
                .and("deployedBy", version.deployedBy())
                .and("source", version.source())
                .toMap());
    }

    private static Document summary(Workflow workflow) {
        return Document.of("workflow", workflow.name())
                .and("version", (long) workflow.version())
                .and("active", workflow.isActive());
    }
}
