package dev.lockstep.web.console.instances;

import dev.lockstep.runtime.engine.Command;
import dev.lockstep.runtime.engine.Controls;
import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.engine.Result;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.messages.Delivery;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.console.pages.Form;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

/** Passes the forms of an instance's page to the engine. */
@ApplicationScoped
public class InstanceActions {
    @Inject
    Controls controls;

    @Inject
    Engine engine;

    /** Returns what to tell the operator. */
    String perform(InstanceId id, String action, Form form, String actor) {
        Command command = new Command(id, actor, form.given("reason"), Parameters.revision(form.given("revision")));
        return switch (action) {
            case "retry" -> told(controls.retry(command, form.object("set", "The variables"), false), "Retried.");
            case "skip" ->
                told(controls.retry(command, form.object("set", "The variables"), true), "Skipped the step.");
            case "suspend" -> told(controls.suspend(command), "Suspended.");
            case "resume" -> told(controls.resume(command), "Resumed.");
            case "cancel" -> told(controls.cancel(command), "Cancelled.");
            case "terminate" -> told(controls.terminate(command), "Terminated.");
            case "migrate" ->
                told(controls.migrate(command, Parameters.number("version", form.text("version"))), "Migrated.");
            default -> send(command, form);
        };
    }

    private String send(Command command, Form form) {
        Result result = engine.send(new Delivery(
                form.text("name"),
                form.json("body", "The body"),
                Delivery.address(command.instance().toString(), null, null, null),
                form.given("id"),
                command.actor(),
                null,
                command.reason()));
        return result.view() == null ? "The message is stored until a step receives it." : "The message was received.";
    }

    private static String told(Result result, String done) {
        return result.view() == null ? "Recorded. It takes effect after the turn that is running." : done;
    }
}
