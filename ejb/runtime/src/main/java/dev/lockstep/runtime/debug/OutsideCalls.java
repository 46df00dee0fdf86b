package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.turns.CallSite;
import dev.lockstep.runtime.turns.TryAgain;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes a live run's calls of endpoints and of beans that run outside a transaction, while the author's call waits. */
record OutsideCalls(Journey journey) {
    /** Makes the oldest call that is waited for, and yields its answer. Null if there is none. */
    Tape.@Nullable Entry performOne(List<Wait> waits, Instant now) {
        Services services = journey.services;
        DebugRun run = journey.run();
        for (Wait wait : waits) {
            if (wait instanceof Wait.Http http) {
                return await(wait, timeout(wait, waits, now), services.endpoints.call(http));
            }
            if (wait instanceof Wait.Call call
                    && services.beans.names().contains(call.call().bean())) {
                CallSite site = new CallSite(run.setup().workflow(), run.identity(), null, null);
                return await(wait, timeout(wait, waits, now), callApart(call.call(), site));
            }
        }
        return null;
    }

    /** On another thread, since the bean may block for longer than the call may take. */
    @SuppressWarnings("FutureReturnValueIgnored") // the cancel has no outcome of its own
    private CompletableFuture<@Nullable Object> callApart(Effect.Call call, CallSite site) {
        Services services = journey.services;
        CompletableFuture<CompletableFuture<@Nullable Object>> begun =
                CompletableFuture.supplyAsync(() -> services.beans.callOutside(call, site), services.threads.outside());
        CompletableFuture<@Nullable Object> outcome = begun.thenCompose(pending -> pending);
        outcome.whenComplete((result, failure) -> begun.thenAccept(pending -> pending.cancel(false)));
        return outcome;
    }

    /** A step opens its timer right after its wait. */
    private static @Nullable Duration timeout(Wait wait, List<Wait> waits, Instant now) {
        for (Wait other : waits) {
            if (other instanceof Wait.Timer timer
                    && timer.id() == wait.id() + 1
                    && timer.step().equals(wait.step())) {
                return Duration.between(now, timer.until());
            }
        }
        return null;
    }

    private Tape.Entry await(Wait wait, @Nullable Duration timeout, CompletableFuture<@Nullable Object> pending) {
        String number = Long.toString(wait.id());
        Duration left = Duration.between(Instant.now(), journey.deadline);
        Duration patience = timeout != null && timeout.compareTo(left) < 0 ? timeout : left;
        try {
            return new Tape.Entry(Tape.Kind.ANSWER, number, pending.get(patience.toNanos(), TimeUnit.NANOSECONDS));
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof TryAgain passing) {
                throw passing;
            }
            StepError error = failed.getCause() instanceof StepError known
                    ? known
                    : StepError.dooming(WorkflowError.of("step.failed", String.valueOf(failed.getCause())));
            return new Tape.Entry(
                    error.isHarmless() ? Tape.Kind.FAILURE : Tape.Kind.DOUBT, number, Errors.toValue(error.error()));
        } catch (TimeoutException late) {
            if (patience.equals(left)) {
                throw journey.outOfTime(wait.step());
            }
            return new Tape.Entry(
                    Tape.Kind.DOUBT, number, Errors.toValue(WorkflowError.of("timeout", "No answer came in time.")));
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw new TryAgain("its node is stopping", stopping);
        } finally {
            pending.cancel(false);
        }
    }
}
