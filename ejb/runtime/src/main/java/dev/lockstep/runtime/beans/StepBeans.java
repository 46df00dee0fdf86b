package dev.lockstep.runtime.beans;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.turns.CallSite;
import dev.lockstep.runtime.turns.TryAgain;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Serves {@code call} steps from whatever archives are deployed at the moment. */
@ApplicationScoped
public class StepBeans {
    @Inject
    DeployedArchives archives;

    @Inject
    JoinedCalls joined;

    @Inject
    OutsideCalls outside;

    /** True for a bean that is not deployed, so that {@link #call} can say so. */
    public boolean joins(String bean, boolean insideTransaction) {
        StepBean found = archives.step(bean);
        return found == null || (found.isTransactional() && (insideTransaction || !found.isAsynchronous()));
    }

    /** Calls the bean in the current transaction. Throws {@link StepError} or {@link TryAgain}. */
    public @Nullable Object call(Effect.Call call, CallSite site) {
        StepBean bean = ready(call.bean());
        if (!bean.isTransactional()) {
            // Its archive came between the question whether it joins and this call.
            throw new TryAgain("step bean '" + call.bean() + "', which has just been deployed", null);
        }
        return joined.call(bean, call, site);
    }

    /**
     * Calls the bean on a thread that has no transaction, and blocks it for as long as the method runs. Fails with
     * {@link TryAgain}, or a {@link StepError} that is harmless if the outcome is known. Cancelling the future ends the
     * step: its executor takes no more work.
     */
    public CompletableFuture<@Nullable Object> callOutside(Effect.Call call, CallSite site) {
        try {
            return outside.call(ready(call.bean()), call, site);
        } catch (TryAgain e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    public Set<String> names() {
        return archives.stepNames();
    }

    public boolean mayShare(String bean) {
        StepBean found = archives.step(bean);
        return found != null && found.mayShare();
    }

    /** A bean that is not deployed yet is no objection. */
    public @Nullable String objection(Reference use) {
        StepBean found = archives.step(use.name());
        return found != null && use.insideTransaction() && !found.isTransactional()
                ? "The step bean '" + use.name() + "' is not transactional, so it cannot be inside a transaction."
                        + " Move the call before or after the transaction."
                : null;
    }

    private StepBean ready(String name) {
        StepBean bean = archives.step(name);
        if (bean == null) {
            throw new TryAgain(
                    "step bean " + Values.quote(name) + " is not deployed. Deploy an archive that has a @WorkflowStep"
                            + " of that name." + Spelling.suggest(name, names()),
                    null);
        }
        if (!bean.archive().isRunning()) {
            throw bean.away(null);
        }
        return bean;
    }
}
