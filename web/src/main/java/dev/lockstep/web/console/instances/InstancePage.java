package dev.lockstep.web.console.instances;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.language.Outline;
import dev.lockstep.runtime.definitions.DefinitionStore;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.instances.DoneSteps;
import dev.lockstep.runtime.instances.History;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceSearch;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.instances.Instances;
import dev.lockstep.runtime.storage.Page;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.diagram.Diagram;
import dev.lockstep.web.console.diagram.Progress;
import dev.lockstep.web.console.pages.Form;
import dev.lockstep.web.console.pages.Item;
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
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Path("/instances/{id}")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class InstancePage {
    private static final int ENTRIES = 25;
    private static final Page.Request CHILDREN = new Page.Request(10, null);

    @Inject
    Instances instances;

    @Inject
    InstanceSearch search;

    @Inject
    History history;

    @Inject
    DoneSteps doneSteps;

    @Inject
    Definitions definitions;

    @Inject
    DefinitionStore store;

    @Inject
    InstanceActions actions;

    /** A refresh names the revision that it has {@code seen}, and gets nothing if that is still the newest. */
    @GET
    public Response show(
            @PathParam("id") String id,
            @QueryParam("after") @Nullable String after,
            @QueryParam("seen") @Nullable String seen) {
        InstanceView view = instances.view(InstanceId.parse(id));
        return String.valueOf(view.instance().revision()).equals(seen)
                ? Response.noContent().build()
                : page(view, Parameters.given(after), Refused.NONE);
    }

    @POST
    @Path("{action: retry|skip|message|suspend|resume|migrate|cancel|terminate}")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response act(
            @PathParam("id") String id,
            @PathParam("action") String action,
            @Context SecurityContext caller,
            InputStream in)
            throws IOException {
        InstanceId instance = InstanceId.parse(id);
        Form form = Form.read(in);
        try {
            String notice = actions.perform(
                    instance, action, form, caller.getUserPrincipal().getName());
            return View.redirect(Link.to("instances", instance).href(), notice);
        } catch (RuntimeException failure) {
            Refused refused = Refused.by(failure, action, form);
            return page(instances.view(instance), null, refused);
        }
    }

    private Response page(InstanceView view, @Nullable String after, Refused refused) {
        Instance instance = view.instance();
        Item shown = new Item(view.toValue());
        Page<Instance> children = search.search(
                new InstanceSearch.Filter(null, null, null, null, List.of(), null, null, instance.id(), null),
                CHILDREN);
        DoneSteps.Found done = doneSteps.of(instance);
        // These two change while the instance's revision does not.
        boolean settled = done.complete()
                && children.items().stream().allMatch(child -> child.status().isEnded());
        Link refresh = Link.to("instances", instance.id())
                .and("after", after)
                .and("seen", settled ? instance.revision() : null);
        return View.of("instances/page")
                .with("instance", shown)
                .with("diagram", diagram(instance, shown, done))
                .with("history", history.newestFirst(instance, new Page.Request(ENTRIES, after)))
                .with("after", after)
                .with("children", children)
                .with("newest", store.workflow(instance.workflow()).version())
                .with("ended", instance.status().isEnded())
                .with("refresh", settled && instance.status().isEnded() ? null : refresh.href())
                .with("refused", refused)
                .status(refused.status());
    }

    private String diagram(Instance instance, Item shown, DoneSteps.Found done) {
        Item error = shown.item("error");
        Set<String> failed = error.has("step") ? Set.of(error.text("step")) : Set.of();
        Outline outline = Outline.of(definitions
                .version(instance.workflow(), instance.version())
                .definition()
                .source());
        Set<String> current = Set.copyOf(shown.texts("steps"));
        boolean completed = instance.status() == Status.COMPLETED;
        return Diagram.svg(outline, Progress.marks(outline, done.trails(), current, failed, completed));
    }
}
