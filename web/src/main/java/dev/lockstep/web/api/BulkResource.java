package dev.lockstep.web.api;

import dev.lockstep.runtime.bulk.Action;
import dev.lockstep.runtime.bulk.BulkJob;
import dev.lockstep.runtime.bulk.BulkJobs;
import dev.lockstep.runtime.bulk.BulkRequest;
import dev.lockstep.runtime.bulk.Filters;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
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
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path("/bulk")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class BulkResource {
    @Inject
    BulkJobs jobs;

    @POST
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response start(@Context SecurityContext caller, InputStream in) throws IOException {
        Body body = Body.read(in, "filter", "action", "dryRun", "reason", "set", "skip", "version");
        String version = body.text("version");
        BulkJob job = jobs.start(
                new BulkRequest(
                        Filters.read(body.map("filter")),
                        Action.parse(body.requiredText("action")),
                        body.map("set"),
                        body.flag("skip"),
                        version == null ? null : Parameters.number("version", version),
                        body.text("reason"),
                        body.flag("dryRun")),
                caller.getUserPrincipal().getName());
        return Answers.json(202, withRefusals(job))
                .header(HttpHeaders.LOCATION, "/api/bulk/" + job.id())
                .build();
    }

    @GET
    public Response list(@QueryParam("limit") @Nullable String limit, @QueryParam("after") @Nullable String after) {
        return Answers.ok(jobs.list(Parameters.page(limit, after))
                .toValue(job -> job.toDocument().toMap()));
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return Answers.ok(withRefusals(jobs.get(id)));
    }

    @POST
    @Path("{id}/stop")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response stop(@PathParam("id") String id) {
        return Answers.ok(withRefusals(jobs.stop(id)));
    }

    private Map<String, @Nullable Object> withRefusals(BulkJob job) {
        return job.toDocument()
                .and(
                        "refusals",
                        jobs.refusals(job).stream()
                                .map(BulkJob.Refused::toValue)
                                .toList())
                .toMap();
    }
}
