package dev.lockstep.web.console.faults;

import dev.lockstep.runtime.bulk.BulkJobs;
import dev.lockstep.runtime.overview.Overview;
import dev.lockstep.runtime.storage.Page;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.View;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;

@Path("/faults")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class FaultsPage {
    private static final int JOBS = 10;

    @Inject
    Overview overview;

    @Inject
    BulkJobs jobs;

    @GET
    public View show(@QueryParam("after") @Nullable String after) {
        return View.of("faults/page")
                .with("faults", overview.faults())
                .with("jobs", jobs.list(new Page.Request(JOBS, Parameters.given(after))))
                .with("after", after);
    }
}
