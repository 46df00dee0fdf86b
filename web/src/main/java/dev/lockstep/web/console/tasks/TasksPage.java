package dev.lockstep.web.console.tasks;

import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.tasks.Task;
import dev.lockstep.runtime.tasks.TaskStore;
import dev.lockstep.runtime.tasks.Tasks;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.api.TasksResource;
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
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path("/tasks")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.CLIENT, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class TasksPage {
    @Inject
    Tasks tasks;

    @Inject
    TaskStore store;

    @GET
    public View list(
            @QueryParam("instance") @Nullable String instance,
            @QueryParam("all") @Nullable String all,
            @QueryParam("after") @Nullable String after,
            @Context SecurityContext caller) {
        String id = Parameters.given(instance);
        boolean mine = id == null && !Parameters.flag("all", all) && answers(caller);
        return View.of("tasks/list")
                .with(
                        "page",
                        store.list(
                                id == null ? null : InstanceId.parse(id),
                                mine ? TasksResource.person(caller) : null,
                                Parameters.page(null, after)))
                .with("mine", mine)
                .with("instance", id)
                .with("after", after);
    }

    @GET
    @Path("{id}")
    public Response show(@PathParam("id") String id, @Context SecurityContext caller) {
        return page(store.get(id), caller, Refused.NONE);
    }

    @POST
    @Path("{id}/claim")
    @RolesAllowed({Roles.CLIENT, Roles.ADMIN})
    public Response claim(@PathParam("id") String id, @Context SecurityContext caller, InputStream in)
            throws IOException {
        Form form = Form.read(in);
        Task task = store.get(id);
        try {
            Task claimed = tasks.claim(id, TasksResource.person(caller), null);
            // No redirect, so that a half-written answer stays. Claiming twice does no harm.
            return page(claimed, caller, new Refused("complete", form, 200, "", Map.of()));
        } catch (RuntimeException failure) {
            return page(task, caller, Refused.by(failure, "complete", form));
        }
    }

    @POST
    @Path("{id}/complete")
    @RolesAllowed({Roles.CLIENT, Roles.ADMIN})
    public Response complete(@PathParam("id") String id, @Context SecurityContext caller, InputStream in)
            throws IOException {
        Form form = Form.read(in);
        Task task = store.get(id);
        Answer answer = Answer.read(task.form().fields(), form);
        if (!answer.problems().isEmpty()) {
            String detail = "The task is not completed yet. See the marked fields.";
            return page(task, caller, new Refused("complete", form, 422, detail, answer.problems()));
        }
        try {
            tasks.complete(id, answer.values(), TasksResource.person(caller), null);
            return View.redirect("/console/tasks", "The task is completed.");
        } catch (RuntimeException failure) {
            return page(task, caller, Refused.by(failure, "complete", form));
        }
    }

    @POST
    @Path("{id}/reassign")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response reassign(@PathParam("id") String id, @Context SecurityContext caller, InputStream in)
            throws IOException {
        Form form = Form.read(in);
        try {
            String actor = caller.getUserPrincipal().getName();
            tasks.reassign(id, form.given("assignee"), form.given("group"), actor, null);
            return View.redirect(Link.to("tasks", id).href(), "Reassigned.");
        } catch (RuntimeException failure) {
            return page(store.get(id), caller, Refused.by(failure, "reassign", form));
        }
    }

    private static Response page(Task task, SecurityContext caller, Refused refused) {
        return View.of("tasks/page")
                .with("task", new Item(task.toValue()))
                .with("fields", task.form().fields())
                .with("objection", objection(task, caller))
                .with("refused", refused)
                .status(refused.status());
    }

    private static @Nullable String objection(Task task, SecurityContext caller) {
        if (!answers(caller)) {
            return "Answering a task takes the role client.";
        }
        try {
            task.requireOpenTo(TasksResource.person(caller));
            return null;
        } catch (Refusal refusal) {
            return refusal.getMessage();
        }
    }

    private static boolean answers(SecurityContext caller) {
        return caller.isUserInRole(Roles.CLIENT) || caller.isUserInRole(Roles.ADMIN);
    }
}
