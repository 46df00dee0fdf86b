package dev.lockstep.testkit.scenarios;

import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Node;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.Values;
import dev.lockstep.testkit.SentMessage;
import dev.lockstep.testkit.TestInstance;
import dev.lockstep.testkit.TestTask;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kinds of step in a scenario. */
final class Moves {
    private record Kind(List<String> keys, Function<Fields, Consumer<Stage>> reader) {}

    private static final Map<String, Kind> KINDS = new LinkedHashMap<>();

    static {
        kind("start", Moves::start, "key", "refused");
        kind("expect", Expectations::read, "key");
        kind("send", Moves::send, "body", "key", "correlation", "refused");
        kind("answer", Moves::answer, "as", "task", "key", "refused");
        kind("reply", Moves::reply, "body");
        kind("advance", Moves::advance);
        kind("advanceTo", Moves::advanceTo);
        kind("stop", step -> plain(step, "stop", stage -> stage.engine.stop()));
        kind("restart", step -> plain(step, "restart", stage -> stage.engine.restart()));
        control("cancel", TestInstance::cancel);
        control("terminate", TestInstance::terminate);
        control("suspend", TestInstance::suspend);
        control("resume", TestInstance::resume);
        mend("retry", TestInstance::retry);
        mend("skip", TestInstance::skip);
        kind("insert", step -> row(step, "insert"), "values", "refused");
        kind("update", step -> row(step, "update"), "key", "values", "refused");
        kind("delete", step -> row(step, "delete"), "key", "refused");
    }

    private Moves() {}

    /** Null if it is of no known kind. */
    static @Nullable Move read(Fields step) {
        String name = step.kind(KINDS.keySet(), "step");
        if (name == null) {
            return null;
        }
        Kind kind = Objects.requireNonNull(KINDS.get(name));
        return new Move(step.node(), kind.reader.apply(step.only(kind.keys)), step.optionalText("refused"));
    }

    private static void kind(String name, Function<Fields, Consumer<Stage>> reader, String... options) {
        List<String> keys = new ArrayList<>(List.of(options));
        keys.add(0, name);
        KINDS.put(name, new Kind(keys, reader));
    }

    private static void control(String name, Consumer<TestInstance> action) {
        kind(
                name,
                step -> {
                    String key = step.optionalText("key");
                    return plain(step, name, stage -> action.accept(stage.instance(key)));
                },
                "key",
                "refused");
    }

    private static void mend(String name, BiConsumer<TestInstance, Map<String, @Nullable Object>> action) {
        kind(
                name,
                step -> {
                    String key = step.optionalText("key");
                    Formula set = step.value("set");
                    return plain(step, name, stage -> action.accept(stage.instance(key), stage.map(set, "'set'")));
                },
                "set",
                "key",
                "refused");
    }

    private static Consumer<Stage> plain(Fields step, String name, Consumer<Stage> action) {
        if (!(step.at(name) instanceof Node.Scalar flag && Boolean.TRUE.equals(flag.value()))) {
            step.problem(name, "Write '" + name + ": true'.");
        }
        return action;
    }

    private static Consumer<Stage> start(Fields step) {
        Formula input = step.value("start");
        String key = step.optionalText("key");
        return stage -> {
            stage.started = stage.workflow().start(stage.map(input, "The input"), key);
            stage.subject = stage.started;
        };
    }

    private static Consumer<Stage> send(Fields step) {
        String name = step.text("send");
        Formula body = step.value("body");
        String key = step.optionalText("key");
        String correlation = step.optionalText("correlation");
        if (key != null && correlation != null) {
            step.problem("correlation", "A message has one address. Give 'key' or 'correlation'.");
        }
        return stage -> {
            if (correlation != null) {
                stage.engine.correlate(name, correlation, stage.value(body));
            } else if (key != null) {
                stage.workflow().send(key, name, stage.value(body));
            } else {
                stage.instance(null).send(name, stage.value(body));
            }
        };
    }

    private static Consumer<Stage> answer(Fields step) {
        Formula answer = step.value("answer");
        String user = step.text("as");
        String title = step.optionalText("task");
        String key = step.optionalText("key");
        return stage -> task(stage, key, title, user).complete(user, stage.map(answer, "The answer"));
    }

    /** Of several open tasks, the one that is assigned to the user. */
    private static TestTask task(Stage stage, @Nullable String key, @Nullable String title, String user) {
        List<TestTask> open = openTasks(stage.instance(key));
        List<TestTask> titled = open.stream()
                .filter(task -> title == null || task.title().equals(title))
                .toList();
        List<TestTask> fitting = titled.size() == 1
                ? titled
                : titled.stream().filter(task -> user.equals(task.assignee())).toList();
        if (fitting.size() != 1) {
            throw new AssertionError("Expected one open task for " + Values.quote(user)
                    + (title == null ? "" : " with the title " + Values.quote(title)) + ", but the open tasks are "
                    + open.stream().map(task -> Values.quote(task.title())).toList() + ". 'task' chooses by title.");
        }
        return fitting.get(0);
    }

    /** Its own, and then its children's. */
    static List<TestTask> openTasks(TestInstance instance) {
        List<TestTask> open = new ArrayList<>(instance.tasks());
        instance.children().forEach(child -> open.addAll(openTasks(child)));
        return open;
    }

    private static Consumer<Stage> reply(Fields step) {
        String queue = step.text("reply");
        Formula body = step.value("body");
        return stage -> {
            List<SentMessage> sent = stage.engine.sent(queue);
            if (sent.isEmpty()) {
                throw new AssertionError("Nothing has been sent to " + Values.quote(queue) + " to reply to.");
            }
            sent.get(sent.size() - 1).reply(stage.value(body));
        };
    }

    private static Consumer<Stage> advance(Fields step) {
        Duration time = step.parsed("advance", Durations::parse, Duration.ZERO);
        return stage -> stage.engine.advanceTo(Times.checked(stage.engine.now().plus(time)));
    }

    private static Consumer<Stage> advanceTo(Fields step) {
        Instant time = step.parsed("advanceTo", Times::timestamp, Instant.EPOCH);
        return stage -> stage.engine.advanceTo(time);
    }

    private static Consumer<Stage> row(Fields step, String change) {
        String table = step.text(change);
        Formula key = step.value("key");
        Formula values = step.value("values");
        if (!change.equals("insert") && (!step.has("key") || step.at("key").isNull())) {
            step.problem("key", "'key' is missing. It is the row's primary key, or a map of columns.");
        }
        return stage -> {
            Object row = Objects.requireNonNullElse(stage.value(key), Map.of());
            switch (change) {
                case "insert" -> stage.table(table).insert(stage.map(values, "'values'"));
                case "update" -> stage.table(table).update(row, stage.map(values, "'values'"));
                default -> stage.table(table).delete(row);
            }
        };
    }
}
