package dev.lockstep.web.api;

import dev.lockstep.core.values.Durations;
import dev.lockstep.runtime.engine.Command;
import dev.lockstep.runtime.engine.Controls;
import dev.lockstep.runtime.instances.Entry;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceSearch;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.instances.Instances;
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
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

@Path("/instances")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class InstancesResource {
    @Inject
    Instances instances;

    @Inject
    InstanceSearch search;

    @Inject
    Controls controls;

    @GET
    public Response list(@Context UriInfo uri) {
        MultivaluedMap<String, String> query = uri.getQueryParameters();
        return Answers.ok(
                search.search(filter(query), Parameters.page(query.getFirst("limit"), query.getFirst("after")))
                        .toValue(instance -> InstanceView.summary(instance).toMap()));
    }

    /** The console's list takes the same parameters. */
    public static InstanceSearch.Filter filter(MultivaluedMap<String, String> query) {
        Parameters.requireKnown(
                query.keySet(),
                "workflow",
                "version",
                "status",
                "key",
                "label",
                "error",
                "step",
                "parent",
                "group",
                "limit",
                "after");
        String version = Parameters.given(query.getFirst("version"));
        String parent = Parameters.given(query.getFirst("parent"));
        return new InstanceSearch.Filter(
                Parameters.given(query.getFirst("workflow")),
                version == null ? null : Parameters.number("version", version),
                Parameters.given(query.getFirst("status")),
                Parameters.given(query.getFirst("key")),
                query.getOrDefault("label", List.of()).stream()
                        .filter(label -> !label.isEmpty())
                        .toList(),
                Parameters.given(query.getFirst("error")),
                Parameters.given(query.getFirst("step")),
                parent == null ? null : InstanceId.parse(parent),
                Parameters.given(query.getFirst("group")));
    }

    /** Open to clients too, who must be able to follow what they started. */
    @GET
    @Path("{id}")
    @RolesAllowed({Roles.VIEWER, Roles.CLIENT, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
    public CompletionStage<Response> get(@PathParam("id") String id, @QueryParam("wait") @Nullable String wait) {
        CompletionStage<InstanceView> view = wait == null
                ? CompletableFuture.completedFuture(instances.view(InstanceId.parse(id)))
                : instances.viewWhenStopped(InstanceId.parse(id), Durations.parse(wait));
        return view.thenApply(found -> Answers.instance(200, found).build());
    }

    @GET
    @Path("{id}/history")
    public Response history(
            @PathParam("id") String id,
            @QueryParam("limit") @Nullable String limit,
            @QueryParam("after") @Nullable String after) {
        return Answers.ok(instances
                .history(InstanceId.parse(id), Parameters.page(limit, after))
                .toValue(Entry::toValue));
    }

    @POST
    @Path("{id}/{action: cancel|terminate|suspend|resume|retry|migrate}")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response control(
            @PathParam("id") String id,
            @PathParam("action") String action,
            @HeaderParam(HttpHeaders.IF_MATCH) @Nullable String ifMatch,
            @Context SecurityContext caller,
            InputStream in)
            throws IOException {
        Body body = switch (action) {
            case "retry" -> Body.read(in, "reason", "set", "skip");
            case "migrate" -> Body.read(in, "reason", "version");
            default -> Body.read(in, "reason");
        };
        Command command = new Command(
                InstanceId.parse(id),
                caller.getUserPrincipal().getName(),
                body.text("reason"),
                Parameters.revision(ifMatch));
        return Answers.of(
                switch (action) {
                    case "cancel" -> controls.cancel(command);
                    case "terminate" -> controls.terminate(command);
                    case "suspend" -> controls.suspend(command);
                    case "resume" -> controls.resume(command);
                    case "retry" -> controls.retry(command, body.map("set"), body.flag("skip"));
                    default -> controls.migrate(command, Parameters.number("version", body.requiredText("version")));
                });
    }
}
