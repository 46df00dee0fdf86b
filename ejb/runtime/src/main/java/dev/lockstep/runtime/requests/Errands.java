package dev.lockstep.runtime.requests;

import dev.lockstep.core.values.Durations;
import dev.lockstep.runtime.deadletters.DeadLetters;
import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Result;
import dev.lockstep.runtime.engine.Starts;
import dev.lockstep.runtime.messages.Deliveries;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.node.Settings;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.turns.Driver;
import dev.lockstep.runtime.turns.Failures;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Transactions;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Does a queued request as its caller would have. Its effect and its fate commit together, so it is done once. */
@ApplicationScoped
public class Errands {
    private static final System.Logger LOG = System.getLogger(Errands.class.getName());
    private static final long LONGEST_PAUSE_SECONDS = 60;

    /** How long the answer is held back for an instance that runs on after the request's commit. */
    private static final Duration RUNNING_ON = Duration.ofSeconds(2);

    @Inject
    RequestStore store;

    @Inject
    Driver driver;

    @Inject
    Engine engine;

    @Inject
    Starts starts;

    @Inject
    Deliveries deliveries;

    @Inject
    DeadLetters deadLetters;

    @Inject
    Transactions transactions;

    @Inject
    Settings settings;

    @Inject
    EngineClock clock;

    void attempt(RequestStore.Due due) {
        try {
            Refusal refusal = perform(due);
            if (refusal != null) {
                refuse(due, refusal);
            }
        } catch (RuntimeException failure) {
            // Its claim runs out, and then it is tried again.
            Level level = Failures.passingReason(failure) == null ? Level.ERROR : Level.DEBUG;
            LOG.log(level, "The fate of request " + due.id() + " could not be recorded", failure);
        }
    }

    private @Nullable Refusal perform(RequestStore.Due due) {
        AtomicReference<@Nullable Request> runsOn = new AtomicReference<>();
        Function<Round, Outcome> event = round -> apply(round, due, runsOn);
        try {
            Outcome outcome = due.unanswered() > 1 ? driver.takeCarefully(event) : driver.take(event);
            Request request = runsOn.get();
            if (request != null && outcome.turn() != null) {
                store.revise(due.id(), done(due, request, outcome));
            }
            return null;
        } catch (Refusal refusal) {
            return refusal;
        } catch (RuntimeException failure) {
            String passing = Failures.passingReason(failure);
            if (passing == null) {
                LOG.log(Level.ERROR, "Request " + due.id() + " failed in the engine", failure);
            }
            return Refusal.unavailable(passing == null ? "the server's log has the cause" : passing, false);
        }
    }

    private Outcome apply(Round round, RequestStore.Due due, AtomicReference<@Nullable Request> runsOn) {
        Request request = store.lock(due.id());
        if (request == null) {
            return new Outcome(Outcome.Kind.REPEATED, null, null);
        }
        Outcome outcome = request.isStart()
                ? starts.start(round, request.toStart())
                : deliveries.deliver(round, request.toDelivery());
        round.afterSave(() -> {
            Instant now = round.now();
            Turn turn = outcome.turn();
            boolean running = turn != null && turn.isDue(now);
            runsOn.set(running ? request : null);
            store.end(due.id(), done(due, request, outcome), running ? now.plus(RUNNING_ON) : now);
        });
        return outcome;
    }

    private Document done(RequestStore.Due due, Request request, Outcome outcome) {
        Result result = engine.result(outcome);
        long code =
                result.view() == null ? 202 : request.isStart() && result.kind() == Outcome.Kind.APPLIED ? 201 : 200;
        return RequestStore.describe(due.id(), "done", due.acceptedAt())
                .and("code", code)
                .and("answer", result.toValue());
    }

    private void refuse(RequestStore.Due due, Refusal refusal) {
        Instant now = clock.now();
        Instant giveUp = due.acceptedAt().plus(settings.requestPatience());
        if (!refusal.isPassing() && refusal.kind() != Refusal.Kind.INBOX_FULL) {
            fail(due, refusal, refusal.getMessage());
        } else if (now.isBefore(giveUp)) {
            long pause = Math.min(LONGEST_PAUSE_SECONDS, 1L << Math.min(due.attempts(), 30));
            store.setBack(due.id(), refusal.getMessage(), now.plusSeconds(pause));
        } else {
            String patience = Durations.format(settings.requestPatience());
            fail(due, refusal, "It was abandoned after " + patience + ". " + refusal.getMessage());
        }
    }

    private void fail(RequestStore.Due due, Refusal refusal, String reason) {
        transactions.inNew(() -> {
            Request request = store.lock(due.id());
            if (request != null) {
                deadLetters.add(request.toInboxMessage(), "Request " + due.id() + " failed. " + reason);
                Document fate = RequestStore.describe(due.id(), "failed", due.acceptedAt())
                        .and("code", (long) refusal.kind().status())
                        .and("problem", refusal.toProblem());
                store.end(due.id(), fate, clock.now());
            }
            return true;
        });
    }
}
