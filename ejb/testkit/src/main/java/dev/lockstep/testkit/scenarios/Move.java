package dev.lockstep.testkit.scenarios;

import dev.lockstep.core.language.Node;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import dev.lockstep.testkit.Refused;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One step of a scenario, or of its setting up.
 *
 * @param refusal what the engine is expected to refuse it with
 */
record Move(Node at, Consumer<Stage> action, @Nullable String refusal) {
    Move(Node at, Consumer<Stage> action) {
        this(at, action, null);
    }

    void play(Stage stage) {
        try {
            action.accept(stage);
            if (refusal != null) {
                stage.fail(at, "Expected a refusal with " + Values.quote(refusal) + ", but the step was accepted.");
            }
        } catch (Refused | BadValue e) {
            String reason = String.valueOf(e.getMessage());
            if (refusal == null) {
                stage.fail(at, "The step was refused: " + reason);
            } else if (!reason.contains(refusal)) {
                stage.fail(at, "Expected a refusal with " + Values.quote(refusal) + ", but it was: " + reason);
            }
        } catch (AssertionError | IllegalArgumentException e) {
            stage.fail(at, String.valueOf(e.getMessage()));
        }
    }
}
