package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.BadValue;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Its frame holds the error between its being caught and the body's having been cancelled. */
final class TryStep extends Step {
    private static final Syntax CATCH = Syntax.named("catch")
            .optional("error", Shape.ERROR_TYPES, "The type, or types, that it takes. Without this it takes all.")
            .optional("as", Shape.VARIABLE, "The variable that holds {type, message, data, step}.")
            .optional("steps", Shape.STEPS, "The steps that handle the error.");

    static final StepKind KIND = new StepKind(
            Syntax.keyed("try", Shape.STEPS, "Runs steps whose errors can be caught.")
                    .optional("catch", Shape.listOf(CATCH), "A list of {error, as, steps}. The first match wins.")
                    .optional("finally", Shape.STEPS, "Steps that run last, also after a catch or a cancel."),
            TryStep::new);

    private static final int BODY = 1;
    private static final int CAUGHT = 2;
    private static final int HANDLING = 3;
    private static final int FINALLY = 4;

    private final Block body;
    private final List<Catch> catches;
    private final Block last;

    private TryStep(Clause clause) {
        super(clause);
        body = clause.steps("try");
        catches = clause.list("catch", CATCH).stream()
                .map(each -> new Catch(each.asPart("catch")))
                .toList();
        last = clause.steps("finally");
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.phase == 0) {
            frame.phase = BODY;
            run.enter(frame, body);
        } else if (frame.phase == CAUGHT) {
            Catch match = Objects.requireNonNull(match(Errors.fromValue(frame.data)));
            Frame handler = run.branch(frame, match);
            handler.data = frame.data;
            match.bind(handler);
            frame.data = null;
            frame.phase = HANDLING;
        } else if (!unwind(frame, run)) {
            run.complete(frame);
        }
    }

    @Override
    protected boolean catches(Frame frame, WorkflowError error) {
        if (frame.phase != BODY || match(error) == null) {
            return false;
        }
        frame.phase = CAUGHT;
        frame.data = Errors.toValue(error);
        return true;
    }

    @Override
    protected boolean unwind(Frame frame, Run run) {
        if (frame.phase == 0 || frame.phase == FINALLY || last.isEmpty()) {
            return false;
        }
        frame.phase = FINALLY;
        run.enter(frame, last);
        return true;
    }

    @Override
    protected boolean isCleaningUp(Frame frame) {
        return frame.phase == FINALLY;
    }

    @Override
    protected boolean collectsUndos(Frame frame) {
        return frame.phase == BODY || frame.phase == CAUGHT;
    }

    @Override
    protected void adopt(Step old, Frame frame, Run run) {
        if (frame.phase == CAUGHT && match(Errors.fromValue(frame.data)) == null) {
            throw new BadValue("It has caught an error that none of its new catches takes.");
        }
    }

    private @Nullable Catch match(WorkflowError error) {
        return catches.stream()
                .filter(each -> Errors.matches(each.types, error))
                .findFirst()
                .orElse(null);
    }

    /** Its frame holds the error, which a rethrow finds there whatever became of the variable. */
    static final class Catch extends BlockStep {
        private final List<String> types;
        private final List<String> names;
        private final Block steps;

        private Catch(Clause clause) {
            super(clause);
            types = clause.errorTypes("error");
            names = Stream.ofNullable(clause.newName("as")).toList();
            steps = clause.seeing(names).inCatch().steps("steps");
        }

        private void bind(Frame frame) {
            names.forEach(name -> frame.declare(name, frame.data));
        }

        @Override
        Block choose(Frame frame, Run run) {
            return steps;
        }

        @Override
        protected Collection<String> givenNames() {
            return names;
        }

        @Override
        protected void adopt(Step old, Frame frame, Run run) {
            if (!((Catch) old).names.equals(names)) {
                bind(frame);
            }
        }
    }
}
