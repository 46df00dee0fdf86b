package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Forms;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class Task implements Awaited {
    static final StepKind KIND = WaitStep.kind(
            Syntax.keyed("task", Shape.TEXT, "Waits for a person. This is the title that they see.")
                    .optional("group", Shape.NAME, "The group whose members may answer.")
                    .optional("assignee", Shape.NAME, "The person who may answer.")
                    .optional("exclude", Shape.LIST, "People who may not answer.")
                    .optional("with", Shape.VALUE, "What the person is shown.")
                    .optional("form", Forms.SHAPE, "The fields of the answer, declared as 'input' is.")
                    .into("the answer, with 'by' and 'at'")
                    .waitTimeout(),
            Task::new);

    private static final int LONGEST_TITLE = 1000;

    private final Setting<String> title;
    private final @Nullable Setting<String> group;
    private final @Nullable Setting<String> assignee;
    private final Setting<List<String>> exclude;
    private final Formula with;
    private final Form form;
    private final @Nullable Setting<Duration> timeout;

    Task(Clause clause) {
        title = clause.setting("task", value -> Texts.cut(Values.text(value).replace('\0', ' '), LONGEST_TITLE));
        group = clause.optional("group", Settings::foreignName);
        assignee = clause.optional("assignee", Settings::foreignName);
        exclude = clause.setting("exclude", Task::people, List.of());
        with = clause.value("with");
        form = clause.form("form");
        timeout = clause.optional("timeout", Settings::duration);
        for (String added : List.of("by", "at")) {
            if (clause.keys("form").contains(added)) {
                clause.problem("form", added, "'" + added + "' is added to every answer. Give the field another name.");
            }
        }
    }

    private static List<String> people(Object value) {
        List<?> all = value instanceof List<?> list ? list : List.of(value);
        return all.stream().filter(Objects::nonNull).map(Settings::foreignName).toList();
    }

    @Override
    public void open(Frame frame, Run run) {
        Instant deadline = run.deadline(timeout, frame);
        // A group or assignee that turns out to be null is an error: it would open the task to everyone.
        run.await(
                frame,
                new Wait.Task(
                        run.newWaitId(),
                        frame.label(),
                        run.get(title, frame),
                        group == null ? null : run.get(group, frame),
                        assignee == null ? null : run.get(assignee, frame),
                        Objects.requireNonNullElse(run.find(exclude, frame), List.of()),
                        run.kept(with, frame),
                        form));
        run.awaitTime(frame, deadline);
    }
}
