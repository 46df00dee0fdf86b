package dev.lockstep.web.console.instances;

import dev.lockstep.runtime.definitions.DefinitionStore;
import dev.lockstep.runtime.definitions.Workflow;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceSearch;
import dev.lockstep.runtime.storage.Page;
import dev.lockstep.web.api.InstancesResource;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Link;
import dev.lockstep.web.console.pages.View;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

@Path("/instances")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class InstancesPage {
    private static final Page.Request SUGGESTED = new Page.Request(200, null);

    @Inject
    InstanceSearch search;

    @Inject
    DefinitionStore definitions;

    @GET
    public Response list(@Context UriInfo uri) {
        MultivaluedMap<String, String> query = uri.getQueryParameters();
        View view = View.of("instances/list")
                .with("query", query)
                .with("first", Link.to("instances").filteredBy(query))
                .with(
                        "workflows",
                        definitions.list(SUGGESTED).items().stream()
                                .map(Workflow::name)
                                .toList());
        try {
            Page.Request page = Parameters.page(query.getFirst("limit"), query.getFirst("after"));
            return view.with("page", search.search(InstancesResource.filter(query), page))
                    .status(200);
        } catch (Refusal refusal) {
            return view.with("problem", refusal.getMessage())
                    .status(refusal.kind().status());
        }
    }
}
