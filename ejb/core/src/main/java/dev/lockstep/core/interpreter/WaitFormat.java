package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A wait as it is stored: its kind, its id, and its fields as values. The step's name comes from its frame. */
final class WaitFormat {
    private static final List<Class<? extends Wait>> KINDS = List.of(
            Wait.Timer.class,
            Wait.Receive.class,
            Wait.Reply.class,
            Wait.Child.class,
            Wait.Task.class,
            Wait.Call.class,
            Wait.Http.class);

    private final SlotReader in;

    private WaitFormat(SlotReader in) {
        this.in = in;
    }

    static void write(SlotWriter out, Wait wait) {
        out.number(KINDS.indexOf(wait.getClass()));
        out.number(wait.id());
        fields(wait).forEach(out::value);
    }

    static Wait read(SlotReader in, String step) {
        return new WaitFormat(in).read(in.integer(), in.number(), step);
    }

    static List<@Nullable Object> fields(Wait wait) {
        if (wait instanceof Wait.Timer timer) {
            return all(timer.until());
        } else if (wait instanceof Wait.Receive receive) {
            return all(receive.name(), receive.correlation());
        } else if (wait instanceof Wait.Reply reply) {
            return all(reply.queue());
        } else if (wait instanceof Wait.Child child) {
            return all(child.workflow(), child.instance());
        } else if (wait instanceof Wait.Task task) {
            Object form = task.form().toValue();
            return all(task.title(), task.group(), task.assignee(), task.exclude(), task.with(), form);
        } else if (wait instanceof Wait.Call pending) {
            Effect.Call call = pending.call();
            return all(call.bean(), call.with(), (long) call.attempt(), call.idempotencyKey());
        }
        Wait.Http http = (Wait.Http) wait;
        return all(
                http.endpoint(),
                http.method(),
                http.path(),
                http.query(),
                http.headers(),
                http.body(),
                http.timeout(),
                http.idempotencyKey());
    }

    private Wait read(int kind, long id, String step) {
        return switch (kind) {
            case 0 -> new Wait.Timer(id, step, next(Instant.class));
            case 1 -> new Wait.Receive(id, step, text(), optionalText());
            case 2 -> new Wait.Reply(id, step, text());
            case 3 -> new Wait.Child(id, step, text(), text());
            case 4 ->
                new Wait.Task(
                        id, step, text(), optionalText(), optionalText(), texts(), in.value(), Form.fromValue(map()));
            case 5 ->
                new Wait.Call(
                        id,
                        step,
                        new Effect.Call(
                                step, text(), in.value(), next(Long.class).intValue(), text()));
            case 6 ->
                new Wait.Http(id, step, text(), text(), text(), map(), map(), in.value(), next(Duration.class), text());
            default -> throw SlotReader.damaged();
        };
    }

    private <T> T next(Class<T> type) {
        return SlotReader.cast(type, in.value());
    }

    private String text() {
        return next(String.class);
    }

    private @Nullable String optionalText() {
        return SlotReader.castOrNull(String.class, in.value());
    }

    private List<String> texts() {
        return Values.asList(in.value(), "A stored list").stream()
                .map(Values::text)
                .toList();
    }

    private Map<String, @Nullable Object> map() {
        return Values.asMap(in.value(), "A stored map");
    }

    private static List<@Nullable Object> all(@Nullable Object... fields) {
        return Arrays.asList(fields);
    }
}
