package dev.lockstep.launcher.remote;

import static java.util.stream.Collectors.joining;

import dev.lockstep.core.values.Json;
import dev.lockstep.launcher.terminal.Output;
import java.util.List;

/** An instance in words. */
final class InstanceText {
    private InstanceText() {}

    /** What a command that changed it says. */
    static void brief(Answer instance, Output output) {
        output.document(instance.members());
        field(output, "Instance", instance.text("id"));
        field(output, "Workflow", instance.text("workflow") + ", version " + instance.text("version"));
        field(output, "Key", instance.text("key"));
        field(output, "Status", instance.text("status"));
        field(output, "At", steps(instance));
        instance.objects("waitingFor").forEach(wait -> field(output, "Waits for", describe(wait)));
        Answer error = instance.object("error");
        if (!error.members().isEmpty()) {
            field(output, "Error", error.text("type") + ": " + error.text("message"));
            field(output, "Error data", error.text("data"));
        }
        members(output, "Output", instance.object("output"));
    }

    static void whole(Answer instance, Output output) {
        brief(instance, output);
        field(output, "Started", time(instance.text("startedAt")) + " by " + instance.text("startedBy"));
        field(output, "Ended", time(instance.text("endedAt")));
        field(output, "Parent", instance.text("parent"));
        members(output, "Labels", instance.object("labels"));
        members(output, "Variables", instance.object("variables"));
    }

    /** Where it stands, in one line. */
    static String standing(Answer instance) {
        List<Answer> waits = instance.objects("waitingFor");
        if (waits.isEmpty() || !instance.text("status").equals("waiting")) {
            return instance.text("status") + (steps(instance).isEmpty() ? "" : " at " + steps(instance));
        }
        return "waiting for " + describe(waits.get(0))
                + (waits.size() > 1 ? " and " + (waits.size() - 1) + " more" : "");
    }

    static String steps(Answer instance) {
        return instance.list("steps").stream().map(String::valueOf).collect(joining(", "));
    }

    /** To the second. */
    static String time(String iso) {
        return iso.replaceFirst("\\.\\d+Z$", "Z");
    }

    private static String describe(Answer wait) {
        return wait.text("type")
                + wait.members().keySet().stream()
                        .map(String::valueOf)
                        .filter(name -> !name.equals("type")
                                && !name.equals("step")
                                && !wait.text(name).isEmpty())
                        .map(name -> name + ": " + wait.text(name))
                        .collect(joining(", ", " (", ")"));
    }

    private static void members(Output output, String label, Answer map) {
        String first = label;
        for (var member : map.members().entrySet()) {
            field(output, first, member.getKey() + " = " + Json.write(member.getValue()));
            first = "";
        }
    }

    private static void field(Output output, String label, String value) {
        if (!value.isEmpty()) {
            output.line(label + " ".repeat(12 - label.length()) + value);
        }
    }
}
