package dev.lockstep.web.console.editor;

import dev.lockstep.core.values.Field;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.debug.DebugStop;
import dev.lockstep.web.console.pages.Show;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that a debugging run waits for, as the panel asks the author about it. */
public record Awaited(Map<String, @Nullable Object> members) {
    private static final List<String> ASKED = List.of("correlation", "query", "headers", "body", "with");

    public static List<Awaited> all(@Nullable DebugStop stop) {
        return stop == null
                ? List.of()
                : stop.waitingFor().stream().map(Awaited::new).toList();
    }

    /** The one that skipping a delay leads to. */
    public static @Nullable Awaited earliestTimer(List<Awaited> waits) {
        return waits.stream()
                .filter(wait -> wait.type().equals("timer"))
                .min(Comparator.comparing(wait -> Instant.parse(wait.text("until"))))
                .orElse(null);
    }

    /** Whether a live run makes this call itself when it goes on. */
    public boolean isCall() {
        return type().equals("http") || type().equals("call");
    }

    public long number() {
        return Long.parseLong(text("wait"));
    }

    public String type() {
        return text("type");
    }

    public String title() {
        return switch (type()) {
            case "timer" -> "Waits until " + Show.time(Instant.parse(text("until")));
            case "message" -> "Waits for the message " + text("name");
            case "reply" -> "Waits for a reply from " + text("queue");
            case "child" -> "Waits for the workflow " + text("workflow");
            case "task" -> "Waits for the task " + text("title");
            case "call" -> "Calls the bean " + text("bean");
            default -> "Calls " + text("endpoint") + ": " + text("method") + " " + text("path");
        };
    }

    /** What the step has sent along. */
    public Map<String, Object> asked() {
        Map<String, Object> asked = new LinkedHashMap<>();
        for (String name : ASKED) {
            Object value = members.get(name);
            if (value != null && !value.equals(Map.of())) {
                asked.put(name, value);
            }
        }
        return asked;
    }

    /** Those of a task's form. */
    public List<Field> fields() {
        Object form = members.get("form");
        return form == null ? List.of() : Form.fromValue(form).fields();
    }

    String text(String name) {
        Object value = members.get(name);
        return value == null ? "" : Values.text(value);
    }
}
