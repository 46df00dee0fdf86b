package dev.lockstep.web.console.faults;

import dev.lockstep.runtime.bulk.Action;
import dev.lockstep.runtime.bulk.BulkJob;
import dev.lockstep.runtime.bulk.BulkJobs;
import dev.lockstep.runtime.bulk.BulkRequest;
import dev.lockstep.runtime.bulk.Filters;
import dev.lockstep.runtime.definitions.DefinitionStore;
import dev.lockstep.runtime.instances.InstanceSearch;
import dev.lockstep.web.api.InstancesResource;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Form;
import dev.lockstep.web.console.pages.Link;
import dev.lockstep.web.console.pages.Refused;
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
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A change to all instances that match a search: first its form, then a dry run, and then the job itself. */
@Path("/bulk")
@ApplicationScoped
@RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
public class BulkPage {
    @Inject
    BulkJobs jobs;

    @Inject
    DefinitionStore workflows;

    @GET
    @Path("new/{action}")
    public Response ask(@PathParam("action") String action, @Context UriInfo uri) {
        return form(Action.parse(action), InstancesResource.filter(uri.getQueryParameters()), Refused.NONE);
    }

    @POST
    @Path("new/{action}")
    public Response dryRun(
            @PathParam("action") String label, @Context UriInfo uri, @Context SecurityContext caller, InputStream in)
            throws IOException {
        Action action = Action.parse(label);
        InstanceSearch.Filter filter = InstancesResource.filter(uri.getQueryParameters());
        Form form = Form.read(in);
        try {
            return start(
                    new BulkRequest(
                            filter,
                            action,
                            form.object("set", "The variables"),
                            form.has("skip"),
                            form.has("version") ? Parameters.number("version", form.text("version")) : null,
                            form.given("reason"),
                            true),
                    caller);
        } catch (RuntimeException failure) {
            return form(action, filter, Refused.by(failure, "bulk", form));
        }
    }

    @GET
    @Path("{id}")
    @RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
    public View show(@PathParam("id") String id) {
        BulkJob job = jobs.get(id);
        return View.of("faults/job").with("job", job).with("refusals", jobs.refusals(job));
    }

    /** Does what that job has tried. */
    @POST
    @Path("{id}/run")
    public Response run(@PathParam("id") String id, @Context SecurityContext caller) {
        BulkRequest tried = jobs.get(id).request();
        return start(
                new BulkRequest(
                        tried.filter(),
                        tried.action(),
                        tried.set(),
                        tried.skip(),
                        tried.version(),
                        tried.reason(),
                        false),
                caller);
    }

    @POST
    @Path("{id}/stop")
    public Response stop(@PathParam("id") String id) {
        return View.redirect(Link.to("bulk", jobs.stop(id).id()).href());
    }

    private Response start(BulkRequest request, SecurityContext caller) {
        BulkJob job = jobs.start(request, caller.getUserPrincipal().getName());
        return View.redirect(Link.to("bulk", job.id()).href());
    }

    private Response form(Action action, InstanceSearch.Filter filter, Refused refused) {
        return View.of("faults/bulk")
                .with("action", action)
                .with("filter", Filters.toValue(filter))
                .with("newest", action == Action.MIGRATE ? newestVersion(filter.workflow()) : null)
                .with("refused", refused)
                .status(refused.status());
    }

    private @Nullable Integer newestVersion(@Nullable String workflow) {
        return workflow == null ? null : workflows.workflow(workflow).version();
    }
}
