package dev.lockstep.web.api;

import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.tasks.Person;
import dev.lockstep.runtime.tasks.Task;
import dev.lockstep.runtime.tasks.TaskStore;
import dev.lockstep.runtime.tasks.Tasks;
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
import org.jspecify.annotations.Nullable;

@Path("/tasks")
@ApplicationScoped
@RolesAllowed({Roles.VIEWER, Roles.CLIENT, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN})
public class TasksResource {
    @Inject
    Tasks tasks;

    @Inject
    TaskStore store;

    @GET
    public Response list(
            @QueryParam("instance") @Nullable String instance,
            @QueryParam("mine") @Nullable String mine,
            @QueryParam("limit") @Nullable String limit,
            @QueryParam("after") @Nullable String after,
            @Context SecurityContext caller) {
        String id = Parameters.given(instance);
        return Answers.ok(store.list(
                        id == null ? null : InstanceId.parse(id),
                        Parameters.flag("mine", mine) ? person(caller) : null,
                        Parameters.page(limit, after))
                .toValue(Task::toValue));
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return Answers.ok(store.get(id).toValue());
    }

    @POST
    @Path("{id}/claim")
    @RolesAllowed({Roles.CLIENT, Roles.ADMIN})
    public Response claim(
            @PathParam("id") String id,
            @HeaderParam(HttpHeaders.IF_MATCH) @Nullable String ifMatch,
            @Context SecurityContext caller) {
        return Answers.ok(
                tasks.claim(id, person(caller), Parameters.revision(ifMatch)).toValue());
    }

    @POST
    @Path("{id}/reassign")
    @RolesAllowed({Roles.OPERATOR, Roles.ADMIN})
    public Response reassign(
            @PathParam("id") String id,
            @HeaderParam(HttpHeaders.IF_MATCH) @Nullable String ifMatch,
            @Context SecurityContext caller,
            InputStream in)
            throws IOException {
        Body body = Body.read(in, "assignee", "group");
        return Answers.ok(tasks.reassign(
                        id,
                        body.text("assignee"),
                        body.text("group"),
                        person(caller).name(),
                        Parameters.revision(ifMatch))
                .toValue());
    }

    @POST
    @Path("{id}/complete")
    @RolesAllowed({Roles.CLIENT, Roles.ADMIN})
    public Response complete(
            @PathParam("id") String id,
            @HeaderParam(HttpHeaders.IF_MATCH) @Nullable String ifMatch,
            @Context SecurityContext caller,
            InputStream in)
            throws IOException {
        return Answers.of(tasks.complete(id, Body.readAny(in).members(), person(caller), Parameters.revision(ifMatch)));
    }

    public static Person person(SecurityContext caller) {
        return new Person(caller.getUserPrincipal().getName(), caller::isUserInRole);
    }
}
