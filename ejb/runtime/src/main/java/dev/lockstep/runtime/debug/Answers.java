package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.http.Responses;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.tasks.Tasks;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The waits that an author answers in the world's place. */
final class Answers {
    private static final List<String> RESPONSE = List.of("status", "headers", "body");

    private Answers() {}

    /** With all that the author needs to know to answer it. */
    static Map<String, @Nullable Object> describe(Wait wait) {
        Document shown = InstanceView.describe(wait).and("step", wait.step()).and("wait", wait.id());
        if (wait instanceof Wait.Http http) {
            shown.and("method", http.method())
                    .and("path", http.path())
                    .and("query", Values.map(http.query()))
                    .and("headers", Values.map(http.headers()))
                    .and("body", http.body());
        } else if (wait instanceof Wait.Call call) {
            shown.and("with", call.call().with());
        } else if (wait instanceof Wait.Task task) {
            shown.and("group", task.group())
                    .and("assignee", task.assignee())
                    .and("with", task.with())
                    .and("form", task.form().toValue());
        }
        return shown.toMap();
    }

    /** The wait with this number; or if that is empty, the only one that can be answered. */
    static Wait find(List<Wait> waits, String number) {
        List<Wait> open =
                waits.stream().filter(wait -> !(wait instanceof Wait.Timer)).toList();
        if (open.isEmpty()) {
            throw new BadValue("The run waits only for a time. Skip the delay.");
        }
        List<Wait> found = open.stream()
                .filter(wait -> number.isEmpty() || number.equals(Long.toString(wait.id())))
                .toList();
        if (found.size() != 1) {
            List<String> choices = open.stream()
                    .map(wait -> wait.id() + " for '" + wait.step() + "'")
                    .toList();
            throw new BadValue("Say which 'wait' this answers: " + Texts.cut(String.join(", ", choices), 1000) + ".");
        }
        return found.get(0);
    }

    /** Throws {@link BadValue} for an answer that the world could not have given. */
    static Message message(Wait wait, Tape.Entry answer, String author, Instant now) {
        Object body = null;
        WorkflowError error = null;
        if (answer.kind() != Tape.Kind.ANSWER) {
            error = Errors.fromValue(answer.value());
        } else {
            try {
                body = body(wait, answer.value(), author, now);
            } catch (StepError refused) {
                error = refused.error();
            }
        }
        Wait.Receive receive = wait instanceof Wait.Receive named ? named : null;
        // Accepted before any timer, however long the author has thought.
        return new Message(
                wait.id(),
                receive == null ? Message.answering(wait.id()) : receive.name(),
                receive == null ? null : receive.correlation(),
                body,
                error,
                answer.kind() == Tape.Kind.DOUBT,
                Instant.MIN);
    }

    private static @Nullable Object body(Wait wait, @Nullable Object given, String author, Instant now) {
        if (wait instanceof Wait.Task task) {
            return Tasks.answer(task.form(), members(given, "A task's answer"), author, now);
        }
        if (wait instanceof Wait.Child) {
            return members(given, "A child's output");
        }
        if (!(wait instanceof Wait.Http http)) {
            return given;
        }
        Map<String, @Nullable Object> response = members(given, "The answer to 'http'");
        if (!RESPONSE.containsAll(response.keySet())
                || !(response.getOrDefault("status", 200L) instanceof Long status)
                || status < 100
                || status > 999) {
            throw new BadValue("The answer to 'http' is {status, headers, body}, each optional, with a status of three"
                    + " digits. Put what the endpoint would send under 'body'.");
        }
        Map<String, @Nullable Object> headers = new LinkedHashMap<>();
        members(response.get("headers"), "'headers'")
                .forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), Values.text(value)));
        return Responses.valueOf(http, status.intValue(), headers, response.get("body"));
    }

    private static Map<String, @Nullable Object> members(@Nullable Object value, String what) {
        return value == null ? Values.map(Map.of()) : Values.asMap(value, what);
    }
}
