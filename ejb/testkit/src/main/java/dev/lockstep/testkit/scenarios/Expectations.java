package dev.lockstep.testkit.scenarios;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Node;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import dev.lockstep.testkit.BeanCall;
import dev.lockstep.testkit.DeadLetter;
import dev.lockstep.testkit.HttpCall;
import dev.lockstep.testkit.SentMessage;
import dev.lockstep.testkit.SqlCall;
import dev.lockstep.testkit.TestInstance;
import dev.lockstep.testkit.TestTask;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An {@code expect} step: what can be looked at. */
final class Expectations {
    private static final List<String> SUBJECTS = List.of(
            "status",
            "output",
            "variables",
            "error",
            "logs",
            "labels",
            "tasks",
            "sent",
            "calls",
            "requests",
            "statements",
            "rows",
            "deadLetters",
            "instances");
    private static final List<String> STATUSES =
            Arrays.stream(Status.values()).map(Status::label).toList();

    private final Fields expect;
    private final @Nullable String key;
    private final List<Consumer<Stage>> checks = new ArrayList<>();

    private Expectations(Fields step) {
        expect = step.map("expect").only(SUBJECTS);
        key = step.optionalText("key");
    }

    static Consumer<Stage> read(Fields step) {
        List<Consumer<Stage>> checks = new Expectations(step).checks();
        return stage -> checks.forEach(check -> check.accept(stage));
    }

    private List<Consumer<Stage>> checks() {
        refuseEmpty(expect);
        String status = expect.optionalText("status");
        if (status != null && !STATUSES.contains(status)) {
            expect.problem(
                    "status",
                    Values.quote(status) + " is no status." + Spelling.suggest(status, STATUSES) + " It is one of: "
                            + String.join(", ", STATUSES) + ".");
        }
        ofInstance("status", instance -> instance.status().label());
        ofInstance("output", TestInstance::output);
        ofInstance("variables", TestInstance::variables);
        ofInstance("error", instance -> error(instance.error()));
        ofInstance("logs", TestInstance::logs);
        ofInstance("labels", TestInstance::labels);
        ofInstance("tasks", instance -> each(Moves.openTasks(instance), TestTask::title));
        byName("sent", (stage, queue) -> each(stage.askedOf(queue, stage.engine.sent(queue)), Expectations::body));
        byName("calls", (stage, bean) -> each(stage.askedOf(bean, stage.engine.calls(bean)), BeanCall::with));
        byName(
                "requests",
                (stage, endpoint) ->
                        each(stage.askedOf(endpoint, stage.engine.requests(endpoint)), Expectations::request));
        byName(
                "statements",
                (stage, text) -> each(
                        stage.engine.statements().stream()
                                .filter(call -> call.contains(text))
                                .toList(),
                        SqlCall::values));
        byName("rows", (stage, table) -> stage.table(table).rows());
        check(expect, "deadLetters", "deadLetters", stage -> each(stage.engine.deadLetters(), DeadLetter::name));
        check(
                expect,
                "instances",
                "instances",
                stage -> stage.workflow().instances().size());
        return checks;
    }

    private void ofInstance(String subject, Function<TestInstance, Object> look) {
        check(expect, subject, subject, stage -> look.apply(stage.instance(key)));
    }

    private void byName(String subject, BiFunction<Stage, String, Object> look) {
        if (expect.has(subject)) {
            Fields named = expect.map(subject);
            refuseEmpty(named);
            named.entries()
                    .keySet()
                    .forEach(name -> check(named, name, subject + "." + name, stage -> look.apply(stage, name)));
        }
    }

    private void check(Fields in, String name, String path, Function<Stage, Object> look) {
        if (!in.has(name)) {
            return;
        }
        Formula expected = in.value(name);
        Node at = in.at(name);
        checks.add(stage -> {
            try {
                new Comparison(stage).compare(at, path, stage.value(expected), Values.of(look.apply(stage)));
            } catch (AssertionError e) {
                // The first line has the cause. The instance's story is told once, after all failures.
                stage.fail(
                        at, String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            }
        });
    }

    private static void refuseEmpty(Fields map) {
        if (map.entries().isEmpty() && map.node() instanceof Node.Mapping) {
            map.file().problem(map.node(), "This expects nothing. Say what must hold, or remove it.");
        }
    }

    /** The type alone, unless the scenario asks for members. */
    private Object error(WorkflowError error) {
        if (!(expect.at("error") instanceof Node.Mapping)) {
            return error.type();
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put("type", error.type());
        members.put("message", error.message());
        members.put("data", error.data());
        members.put("step", error.step());
        return members;
    }

    /** A {@code send} step may put plain text on a queue. */
    static @Nullable Object body(SentMessage message) {
        try {
            return message.body();
        } catch (BadValue notJson) {
            return message.text();
        }
    }

    static Map<String, @Nullable Object> request(HttpCall call) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put("method", call.method());
        members.put("path", call.path());
        members.put("query", call.query());
        members.put("headers", call.headers());
        members.put("body", call.body());
        return Values.map(members);
    }

    private static <T> List<@Nullable Object> each(List<T> items, Function<T, @Nullable Object> look) {
        List<@Nullable Object> seen = new ArrayList<>();
        items.forEach(item -> seen.add(look.apply(item)));
        return seen;
    }
}
