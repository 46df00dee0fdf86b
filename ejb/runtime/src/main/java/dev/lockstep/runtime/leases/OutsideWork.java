package dev.lockstep.runtime.leases;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.beans.StepBeans;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.http.Endpoints;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.instances.Instances;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.leases.Leases.Lease;
import dev.lockstep.runtime.messages.Mail;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.timers.Threads;
import dev.lockstep.runtime.turns.CallSite;
import dev.lockstep.runtime.turns.Driver;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.TryAgain;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Does the work whose lease this node holds, and reports it. Pending work holds no thread. Any lease of this node that
 * has no work under way is started again, which covers a takeover, a step bean that was away, and a lost commit.
 */
@ApplicationScoped
public class OutsideWork implements Chore {
    private static final int SECONDS_BETWEEN_CHECKS = 3;

    private final Set<Lease> underWay = ConcurrentHashMap.newKeySet();
    private final Map<Lease, Future<?>> pendingWork = new ConcurrentHashMap<>();
    private long ticks;

    @Inject
    Leases leases;

    @Inject
    StepBeans beans;

    @Inject
    Endpoints endpoints;

    @Inject
    Instances instances;

    @Inject
    Driver driver;

    @Inject
    Threads threads;

    void start(Instance instance, Wait wait) {
        Lease lease = new Lease(instance.id(), wait.id());
        if (underWay.add(lease)) {
            threads.outside().execute(() -> perform(lease, instance, wait));
        }
    }

    @Override
    public void run() {
        if (leases.takeOver() == 0 && ticks++ % SECONDS_BETWEEN_CHECKS != 0) {
            return;
        }
        Set<Lease> gone = new HashSet<>(underWay);
        List<Lease> held = leases.held();
        held.forEach(gone::remove);
        // Work that never finishes must not be remembered for ever after its step was given up.
        for (Lease lease : gone) {
            Future<?> abandoned = pendingWork.remove(lease);
            if (abandoned != null) {
                abandoned.cancel(false);
            }
        }
        for (Lease lease : held) {
            if (underWay.add(lease)) {
                threads.outside().execute(() -> restart(lease));
            }
        }
    }

    private void restart(Lease lease) {
        try {
            InstanceView view = instances.view(lease.instance());
            Execution execution = view.execution();
            for (Wait wait : execution == null ? List.<Wait>of() : execution.waits()) {
                if (wait.id() == lease.waitId() && (wait instanceof Wait.Call || wait instanceof Wait.Http)) {
                    perform(lease, view.instance(), wait);
                    return;
                }
            }
            underWay.remove(lease);
        } catch (RuntimeException unreachable) {
            underWay.remove(lease);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // every outcome is reported, and a failed report is made up for
    private void perform(Lease lease, Instance instance, Wait wait) {
        try {
            // The step may have been cancelled while this stood in the queue, and the work cannot be taken back.
            if (threads.isStopping() || !leases.isHeld(lease)) {
                underWay.remove(lease);
                return;
            }
        } catch (RuntimeException unreachable) {
            underWay.remove(lease);
            return;
        }
        CompletableFuture<@Nullable Object> pending;
        try {
            pending = wait instanceof Wait.Call call
                    ? beans.callOutside(call.call(), new CallSite(instance.workflow(), instance.identity(), null, null))
                    : endpoints.call((Wait.Http) wait);
        } catch (RuntimeException failure) {
            pending = CompletableFuture.failedFuture(failure);
        }
        pendingWork.put(lease, pending);
        pending.whenCompleteAsync((result, failure) -> report(lease, result, failure), threads.turns());
    }

    private void report(Lease lease, @Nullable Object result, @Nullable Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        pendingWork.remove(lease);
        try {
            // A failure during the stop may be the stop's doing. The lease passes to another node.
            if (!(cause instanceof TryAgain) && (cause == null || !threads.isStopping())) {
                driver.take(round -> answer(round, lease, mail(lease, result, cause, round.now())));
            }
            underWay.remove(lease);
        } catch (Refusal passing) {
            // The work is done, so it is worth waiting for the database rather than doing it again.
            threads.turns().execute(() -> report(lease, result, failure));
        } catch (RuntimeException unexpected) {
            underWay.remove(lease);
            throw unexpected;
        }
    }

    private Outcome answer(Round round, Lease lease, Mail mail) {
        Turn turn = round.tryLock(lease.instance());
        if (leases.giveBack(lease)) {
            if (turn == null) {
                round.post(lease.instance(), mail, Notice.MESSAGE);
            } else {
                turn.offer(mail);
                turn.run();
            }
        }
        return new Outcome(Outcome.Kind.APPLIED, lease.instance(), turn);
    }

    private static Mail mail(Lease lease, @Nullable Object result, @Nullable Throwable failure, Instant now) {
        if (failure == null) {
            return Mail.answer(lease.waitId(), result, now);
        }
        return failure instanceof StepError error
                ? Mail.failure(lease.waitId(), error.error(), !error.isHarmless(), now)
                : Mail.failure(lease.waitId(), WorkflowError.of("step.failed", failure.toString()), true, now);
    }
}
