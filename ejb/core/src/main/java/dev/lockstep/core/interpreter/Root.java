package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.Field;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Values;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The workflow itself: its variables, labels, body and output, and the undos or confirms with which it ends. */
public final class Root extends Step {
    static final int LABELS = 0;
    static final int BODY = 1;
    static final int UNDOING = 2;
    static final int CONFIRMING = 3;

    private static final int LONGEST_LABEL = 500;

    private final List<String> inputs;
    private final Map<String, Formula> labels;
    private final Block body;
    private final Map<String, Formula> output;
    final boolean cancelsOnError;

    public Root(Clause document, Form input) {
        super(document);
        inputs = input.fields().stream().map(Field::name).toList();
        labels = document.values("labels");
        body = document.steps("steps");
        output = document.values("output");
        cancelsOnError = document.choice("onError").equals("cancel");
    }

    public Block body() {
        return body;
    }

    @Override
    protected void advance(Frame frame, Run run) {
        State state = run.state;
        if (frame.phase == LABELS) {
            state.labels = labels(frame, run);
            frame.phase = BODY;
            run.enter(frame, body);
            return;
        }
        if (frame.phase == BODY && state.cancelling) {
            frame.phase = UNDOING;
        } else if (frame.phase == BODY) {
            // The output comes first: nothing may be confirmed while the instance can still fail.
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            output.forEach((name, formula) -> values.put(name, run.value(formula, frame)));
            frame.data = Values.mapOfValues(values);
            frame.phase = CONFIRMING;
        }
        if (!Undoing.startNewest(state, frame, frame, frame.phase == CONFIRMING)) {
            run.finish(frame.phase == CONFIRMING ? Status.COMPLETED : Status.CANCELLED, null, null);
        }
    }

    private Map<String, String> labels(Frame frame, Run run) {
        Map<String, String> texts = new LinkedHashMap<>();
        labels.forEach((name, formula) -> {
            Object value = run.value(formula, frame);
            if (value != null) {
                texts.put(name, Texts.bounded(Values.text(value), "The label '" + name + "'", LONGEST_LABEL));
            }
        });
        return Collections.unmodifiableMap(texts);
    }

    @Override
    protected boolean isCleaningUp(Frame frame) {
        return frame.phase == UNDOING || frame.phase == CONFIRMING;
    }

    @Override
    protected boolean collectsUndos(Frame frame) {
        return true;
    }

    @Override
    protected Collection<String> givenNames() {
        return inputs;
    }

    @Override
    protected String label(Frame frame) {
        if (frame.stage == Frame.Stage.NEW) {
            return "vars";
        }
        return frame.phase == LABELS ? "labels" : "output";
    }
}
