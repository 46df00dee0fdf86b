package dev.lockstep.web.console.overview;

import dev.lockstep.runtime.definitions.DefinitionStore;
import dev.lockstep.runtime.node.Nodes;
import dev.lockstep.runtime.overview.Activity;
import dev.lockstep.runtime.overview.Overview;
import dev.lockstep.runtime.storage.Page;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Item;
import dev.lockstep.web.console.pages.View;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Path("/")
@ApplicationScoped
public class OverviewPage {
    private static final Page.Request NODES = new Page.Request(100, null);

    @Inject
    Overview overview;

    @Inject
    Activity activity;

    @Inject
    Nodes nodes;

    @Inject
    DefinitionStore workflows;

    @Inject
    ExamplesPage examples;

    /** A client may see only tasks, and is led there. */
    @GET
    @RolesAllowed({Roles.VIEWER, Roles.CLIENT, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
    public Response show(@QueryParam("span") @Nullable String span, @Context SecurityContext caller) {
        if (Stream.of(Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN).noneMatch(caller::isUserInRole)) {
            return View.redirect("/console/tasks");
        }
        if (workflows.list(new Page.Request(1, null)).items().isEmpty()) {
            return examples.list().status(200);
        }
        boolean day = "day".equals(span);
        return View.of("overview/page")
                .with("counts", overview.counts())
                .with("day", day)
                .with("buckets", activity.over(day ? Activity.Span.DAY : Activity.Span.HOUR))
                .with("nodes", nodes.list(NODES).items().stream().map(Item::new).toList())
                .status(200);
    }
}
