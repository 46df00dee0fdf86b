package dev.lockstep.web.api;

import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.debug.DebugHandle;
import dev.lockstep.runtime.debug.DebugStart;
import dev.lockstep.runtime.debug.DebugView;
import dev.lockstep.runtime.debug.Debugger;
import dev.lockstep.runtime.storage.Document;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Path("/debug")
@ApplicationScoped
@RolesAllowed({Roles.AUTHOR, Roles.ADMIN})
public class DebugResource {
    private static final String[] START = {
        "definition", "workflow", "input", "key", "row", "table", "breakpoints", "live", "timeLimit"
    };

    @Inject
    Debugger debugger;

    @POST
    public Response start(@Context SecurityContext caller, InputStream in) throws IOException {
        Body body = Body.read(in, START);
        Object definition = body.value("definition");
        String limit = body.text("timeLimit");
        DebugView view = debugger.start(
                new DebugStart(
                        definition instanceof Map ? Json.write(definition) : body.text("definition"),
                        body.text("workflow"),
                        body.map("input"),
                        body.text("key"),
                        body.value("row"),
                        body.text("table"),
                        breakpoints(body),
                        body.flag("live"),
                        limit == null ? null : Durations.parse(limit)),
                caller.getUserPrincipal().getName());
        return answer(201, view)
                .header(HttpHeaders.LOCATION, "/api/debug/" + view.id())
                .build();
    }

    @GET
    @Path("{id}")
    public Response view(@PathParam("id") String id, @Context SecurityContext caller) {
        return answer(200, debugger.view(handle(id, caller, null))).build();
    }

    @DELETE
    @Path("{id}")
    public Response end(@PathParam("id") String id, @Context SecurityContext caller) {
        debugger.end(handle(id, caller, null));
        return Response.noContent().build();
    }

    @POST
    @Path("{id}/evaluate")
    public Response evaluate(@PathParam("id") String id, @Context SecurityContext caller, InputStream in)
            throws IOException {
        String expression = Body.read(in, "expression").requiredText("expression");
        Object value = debugger.evaluate(handle(id, caller, null), expression);
        return Answers.ok(
                Document.of("value", value).and("type", Values.typeName(value)).toMap());
    }

    @POST
    @Path("{id}/{move: step|over|continue|set|skip|answer|fail|retry|cancel|breakpoints}")
    public Response move(
            @PathParam("id") String id,
            @PathParam("move") String move,
            @HeaderParam("If-Match") @Nullable String ifMatch,
            @Context SecurityContext caller,
            InputStream in)
            throws IOException {
        DebugHandle run = handle(id, caller, ifMatch);
        DebugView view = switch (move) {
            case "set" -> set(run, Body.read(in, "variables", "expressions"));
            case "answer" -> answer(run, Body.read(in, "wait", "body"));
            case "fail" -> fail(run, Body.read(in, "wait", "type", "message", "data", "outcomeUnknown"));
            case "retry" -> debugger.retry(run, Body.read(in, "skip").flag("skip"));
            case "breakpoints" -> debugger.breakAt(run, breakpoints(Body.read(in, "breakpoints")));
            default -> plainMove(run, move, in);
        };
        return answer(200, view).build();
    }

    private DebugView plainMove(DebugHandle run, String move, InputStream in) throws IOException {
        Body.read(in);
        return switch (move) {
            case "step" -> debugger.step(run);
            case "over" -> debugger.stepOver(run);
            case "continue" -> debugger.resume(run);
            case "skip" -> debugger.skipDelay(run);
            default -> debugger.cancel(run);
        };
    }

    private DebugView set(DebugHandle run, Body body) {
        Body given = new Body(body.map("expressions"));
        Map<String, String> expressions = new LinkedHashMap<>();
        given.members().keySet().forEach(name -> expressions.put(name, given.requiredText(name)));
        return debugger.set(run, body.map("variables"), expressions);
    }

    private DebugView answer(DebugHandle run, Body body) {
        return debugger.answer(run, waitOf(body), body.value("body"));
    }

    private DebugView fail(DebugHandle run, Body body) {
        WorkflowError error = new WorkflowError(
                body.requiredText("type"),
                Objects.requireNonNullElse(body.text("message"), ""),
                body.value("data"),
                null);
        return debugger.fail(run, waitOf(body), error, body.flag("outcomeUnknown"));
    }

    private static @Nullable Long waitOf(Body body) {
        String wait = body.text("wait");
        return wait == null ? null : Long.valueOf(Parameters.number("wait", wait));
    }

    private static List<String> breakpoints(Body body) {
        Object given = body.value("breakpoints");
        return given == null
                ? List.of()
                : Values.asList(given, "'breakpoints'").stream()
                        .map(Values::text)
                        .toList();
    }

    private static DebugHandle handle(String id, SecurityContext caller, @Nullable String ifMatch) {
        return new DebugHandle(id, caller.getUserPrincipal().getName(), Parameters.revision(ifMatch));
    }

    private static Response.ResponseBuilder answer(int status, DebugView view) {
        return Answers.json(status, view.toValue()).header(HttpHeaders.ETAG, "\"" + view.revision() + "\"");
    }
}
