package dev.lockstep.web.console.editor;

import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Outline;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.debug.DebugHandle;
import dev.lockstep.runtime.debug.DebugStart;
import dev.lockstep.runtime.debug.DebugView;
import dev.lockstep.runtime.debug.Debugger;
import dev.lockstep.runtime.definitions.Deployments;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Form;
import dev.lockstep.web.console.pages.Pretty;
import dev.lockstep.web.console.pages.View;
import dev.lockstep.web.console.tasks.Answer;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.SecurityContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The editor's way to the {@link Debugger}. The text cannot change during a run, so each post brings it along. */
@Path("/editor/debug")
@ApplicationScoped
@RolesAllowed({Roles.AUTHOR, Roles.ADMIN})
public class DebugPanel {
    @Inject
    Debugger debugger;

    @Inject
    Deployments deployments;

    @POST
    public View start(@Context SecurityContext caller, InputStream in) throws IOException {
        Form form = Form.read(in);
        String source = form.text("draft.source");
        Definition definition = deployments.check(source);
        Outline outline = Outline.of(source);
        String row = form.text("run.row").strip();
        String limit = form.text("run.timeLimit").strip();
        DebugStart start = new DebugStart(
                source,
                null,
                row.isEmpty() ? values(Answer.read(definition.input().fields(), form)) : Map.of(),
                null,
                row.isEmpty() ? null : row.startsWith("{") ? Json.parse(row) : row,
                form.given("run.table"),
                breakpoints(outline, form),
                form.has("run.live"),
                limit.isEmpty() ? null : Durations.parse(limit));
        return show(debugger.start(start, caller.getUserPrincipal().getName()), outline);
    }

    @POST
    @Path("{id}/{move}")
    public View move(
            @PathParam("id") String id, @PathParam("move") String move, @Context SecurityContext caller, InputStream in)
            throws IOException {
        Form form = Form.read(in);
        DebugHandle run = new DebugHandle(id, caller.getUserPrincipal().getName());
        if (move.equals("evaluate")) {
            return View.of("editor/debug/value")
                    .with("value", Pretty.of(debugger.evaluate(run, form.text("run.expression"))));
        }
        if (move.equals("stop")) {
            stop(run);
            return View.of("editor/debug/value").with("value", "");
        }
        Outline outline = Outline.of(form.text("draft.source"));
        if (move.equals("continue") || move.equals("over")) {
            debugger.breakAt(run, breakpoints(outline, form));
        }
        return show(make(move, run, form), outline);
    }

    private DebugView make(String move, DebugHandle run, Form form) {
        return switch (move) {
            case "step" -> debugger.step(run);
            case "over" -> debugger.stepOver(run);
            case "continue" -> debugger.resume(run);
            case "skip-delay" -> debugger.skipDelay(run);
            case "retry" -> debugger.retry(run, false);
            case "skip" -> debugger.retry(run, true);
            case "cancel" -> debugger.cancel(run);
            case "set" ->
                debugger.set(run, Map.of(), Map.of(form.text("run.name").strip(), form.text("run.value")));
            case "answer" -> debugger.answer(run, waitOf(form), answer(run, form));
            case "fail" ->
                debugger.fail(
                        run,
                        waitOf(form),
                        WorkflowError.of(form.text("run.type").strip(), form.text("run.message")),
                        form.has("run.unknown"));
            default -> throw new NotFoundException();
        };
    }

    /** Stopping frees the editor, so it must work for a run that has expired too. */
    private void stop(DebugHandle run) {
        try {
            debugger.end(run);
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.NOT_FOUND) {
                throw refusal;
            }
        }
    }

    /** A task is answered in its own form, and all else in JSON. */
    private @Nullable Object answer(DebugHandle run, Form form) {
        if (form.fields().containsKey("run.body")) {
            return form.text("run.body").isBlank() ? null : Json.parse(form.text("run.body"));
        }
        Awaited task = Awaited.all(debugger.view(run).stop()).stream()
                .filter(awaited -> awaited.number() == waitOf(form))
                .findFirst()
                .orElseThrow(() -> Refusal.conflict("The run no longer waits for this."));
        return values(Answer.read(task.fields(), form));
    }

    private static long waitOf(Form form) {
        return Parameters.number("wait", form.text("run.wait"));
    }

    private static Map<String, @Nullable Object> values(Answer answer) {
        if (!answer.problems().isEmpty()) {
            throw Refusal.invalid(answer.problems().entrySet().stream()
                    .map(problem -> problem.getKey() + ": " + problem.getValue())
                    .collect(Collectors.joining(" ")));
        }
        return answer.values();
    }

    /** The editor knows them as {@code LINE:COLUMN}, which move with the text. */
    private static List<String> breakpoints(Outline outline, Form form) {
        return Standing.stepsAt(outline, form.text("draft.breakpoints"));
    }

    private static View show(DebugView run, Outline outline) {
        return View.of("editor/debug/run").with("run", run).with("standing", Standing.of(run, outline));
    }
}
