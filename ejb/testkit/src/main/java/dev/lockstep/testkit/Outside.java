package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.Durations;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that runs with no transaction open: begun after the commit that asked for it, and reported in a later one. */
final class Outside {
    private final World world;

    /** Counts restarts. What an earlier life of the node began is never heard of again. */
    private int life;

    Outside(World world) {
        this.world = world;
    }

    void begin(Row row, Wait wait) {
        later(Duration.ZERO, row, wait, () -> {
            if (wait instanceof Wait.Http request) {
                HttpCall call = new HttpCall(row, world.agenda.now(), request);
                Runnable report = attempt(row, wait, () -> world.stubs.request(call));
                if (call.time.compareTo(request.timeout()) > 0) {
                    later(request.timeout(), row, wait, () -> world.post.fail(row, wait.id(), timedOut(request)));
                } else {
                    later(call.time, row, wait, report);
                }
            } else if (wait instanceof Wait.Call bean) {
                BeanCall call = new BeanCall(row, world.agenda.now(), bean.call());
                Runnable report = attempt(row, wait, () -> world.stubs.call(call));
                later(call.time, row, wait, report);
            }
        });
    }

    void beginAgain() {
        life++;
        for (Row row : world.instances.all()) {
            row.waits.values().forEach(wait -> begin(row, wait));
        }
    }

    /** Does the work now, and yields what reports its outcome. */
    private Runnable attempt(Row row, Wait wait, Supplier<@Nullable Object> work) {
        try {
            Object result = work.get();
            return () -> world.post.answer(row, wait.id(), result);
        } catch (StepError e) {
            return () -> world.post.fail(row, wait.id(), e);
        }
    }

    private void later(Duration time, Row row, Wait wait, Runnable action) {
        int begunIn = life;
        world.agenda.at(world.agenda.now().plus(time), () -> {
            if (life == begunIn && world.post.awaitsAnswer(row, wait.id())) {
                action.run();
            }
        });
    }

    private static StepError timedOut(Wait.Http request) {
        return StepError.dooming(WorkflowError.of(
                "timeout",
                "Endpoint '" + request.endpoint() + "' did not answer within " + Durations.format(request.timeout())
                        + "."));
    }
}
