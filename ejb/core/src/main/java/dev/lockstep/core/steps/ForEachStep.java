package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Condition;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Its frame holds the list, the index of the next item, and the concurrency as its bound. */
final class ForEachStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("forEach", Shape.LIST, "Runs the steps for each item of the list, which is read once.")
                    .optional("as", Shape.VARIABLE, "The variable that holds the item. The default is 'item'.")
                    .required("steps", Shape.STEPS, "The steps to run for each item.")
                    .optional("concurrency", Shape.NUMBER, "How many items may be under way: a number, or 'all'.")
                    .optional(
                            "until", Shape.CONDITION, "Tested after each item. When it holds, the rest are cancelled."),
            ForEachStep::new,
            StepKind.Trait.INNER_VARS);

    private static final int STARTING = 1;
    private static final int STOPPED = 2;

    private final Setting<List<@Nullable Object>> list;
    private final Setting<Integer> concurrency;
    private final Item item;

    private ForEachStep(Clause clause) {
        super(clause);
        list = clause.setting("forEach", ForEachStep::list);
        concurrency = clause.setting("concurrency", ForEachStep::concurrency, 1);
        String name = Objects.requireNonNullElse(clause.newName("as"), "item");
        item = new Item(clause.part("item").withVars(List.of(name)), name);
    }

    private static List<@Nullable Object> list(Object value) {
        if (value instanceof String) {
            throw new BadValue("It must be a list, but is " + Values.describe(value) + ". An expression needs ${ }.");
        }
        return Values.asList(value, "It");
    }

    private static Integer concurrency(Object value) {
        return value.equals("all") ? Integer.valueOf(Integer.MAX_VALUE) : Settings.count(value);
    }

    @Override
    protected boolean loops() {
        return true;
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.phase == 0) {
            frame.bound = run.get(concurrency, frame);
            frame.data = run.keep(run.get(list, frame));
            frame.phase = STARTING;
        }
        List<@Nullable Object> items = Values.asList(frame.data, "The list");
        if (frame.phase == STOPPED || frame.index == items.size()) {
            if (frame.childCount() == 0) {
                run.complete(frame);
            }
        } else if (frame.childCount() < frame.bound) {
            run.makeRoom(1);
            if (frame.childCount() + 1 < frame.bound) {
                run.again(frame);
            }
            run.branch(frame, item).declare(item.name, items.get(frame.index++));
        }
    }

    @Override
    protected void childCompleted(Frame frame, Frame child, Run run) {
        run.again(frame);
    }

    /** One item. It tests {@code until} itself, so that the test sees its variables. */
    private static final class Item extends Step {
        private final String name;
        private final Block steps;
        private final @Nullable Condition until;

        Item(Clause clause, String name) {
            super(clause);
            this.name = name;
            steps = clause.steps("steps");
            until = clause.optionalCondition("until");
        }

        @Override
        protected void advance(Frame frame, Run run) {
            if (frame.phase == 0) {
                frame.phase = 1;
                run.enter(frame, steps);
                return;
            }
            if (until != null && run.holds(until, frame)) {
                frame.parent().phase = STOPPED;
                run.cancelChildren(frame.parent(), frame);
            }
            run.complete(frame);
        }

        @Override
        protected Collection<String> givenNames() {
            return List.of(name);
        }

        @Override
        protected void adopt(Step old, Frame frame, Run run) {
            frame.declare(name, frame.variable(((Item) old).name));
        }
    }
}
