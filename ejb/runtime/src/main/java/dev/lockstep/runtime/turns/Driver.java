package dev.lockstep.runtime.turns;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.node.Settings;
import dev.lockstep.runtime.storage.StorageFailure;
import dev.lockstep.runtime.timers.Claims;
import dev.lockstep.runtime.timers.Dispatcher;
import dev.lockstep.runtime.timers.Threads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes events and instances through one round after another, from outside any transaction.
 *
 * <p>A turn covers many steps, so when it fails nobody knows which step is to blame. It is rolled back, and the instance
 * goes on carefully: up to the next unit in one round, and that unit alone in another (see {@link LoneRuns}).
 */
@ApplicationScoped
public class Driver {
    private static final System.Logger LOG = System.getLogger(Driver.class.getName());

    /** How long one thread carries an instance on before it answers its caller, or lets others have the thread. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Combinable.Kind<InstanceId> nextTurns = this::takeNextTurns;

    @Inject
    Combiner combiner;

    @Inject
    Rounds rounds;

    @Inject
    LoneRuns loneRuns;

    @Inject
    Claims claims;

    @Inject
    Dispatcher dispatcher;

    @Inject
    Threads threads;

    @Inject
    Settings settings;

    @Inject
    EngineClock clock;

    /**
     * Commits an event exactly once, then carries its instance on until that waits or patience runs out.
     *
     * @param event may be applied several times, each in a round of its own
     */
    public Outcome take(Function<Round, Outcome> event) {
        return take(event, Terms.forCaller(), null);
    }

    /** Likewise, but in a round with other callers' events if there are any. The two forms must come to the same. */
    public Outcome take(Function<Round, Outcome> event, Combinable<?> combinable) {
        Instant until = Instant.now().plus(PATIENCE);
        return combiner.take(
                combinable,
                false,
                () -> take(event),
                ride -> ride.outcome == null
                        ? take(event, ride.terms, ride.touched)
                        : answer(
                                ride.outcome,
                                ride.claimed,
                                until,
                                last -> stepWithOthers(last.id(), combinable.workflow())));
    }

    /** For an event that may be what stopped a node. No step runs in its round, and those after it are counted. */
    public Outcome takeCarefully(Function<Round, Outcome> event) {
        return take(event, Terms.forCaller().again(Terms.Mode.SALVAGE, false), null);
    }

    /** @param touchedBefore the stored instance to which an earlier try took the event */
    private Outcome take(Function<Round, Outcome> event, Terms first, @Nullable InstanceId touchedBefore) {
        AtomicReference<@Nullable InstanceId> touched = new AtomicReference<>(touchedBefore);
        Function<Round, Outcome> once = round -> {
            InstanceId earlier = touched.get();
            if (earlier != null && round.terms().inDoubt()) {
                // Its history tells whether that try committed, even if the event's address leads elsewhere by now.
                round.lock(earlier);
            }
            Outcome outcome = event.apply(round);
            touched.set(outcome.storedInstance());
            return outcome;
        };
        Instant until = Instant.now().plus(PATIENCE);
        Terms terms = first;
        Instant giveUp = null;
        while (true) {
            try {
                return tryOnce(once, terms, until);
            } catch (RoundFailed failed) {
                if (failed.reason() instanceof AlreadyDone done) {
                    dispatcher.ring();
                    return new Outcome(Outcome.Kind.APPLIED, done.instance, null);
                }
                giveUp = giveUp == null ? Instant.now().plus(settings.lockWait()) : giveUp;
                terms = nextTry(terms, failed, giveUp);
            }
        }
    }

    /** Carries on an instance that the caller has claimed. Yields its last turn; null if it could not be had. */
    public @Nullable Turn carryOn(InstanceId id, boolean carefully) {
        Turn first = step(id, carefully ? Terms.Mode.CAREFUL : Terms.Mode.FREE);
        return first == null ? null : carryOn(first, Instant.now().plus(PATIENCE), this::stepFrom);
    }

    private Terms nextTry(Terms terms, RoundFailed failed, Instant giveUp) {
        Throwable reason = failed.reason();
        if (reason instanceof Refusal refusal) {
            // An instance that is gone may have been ended by the earlier try, and purged since.
            boolean unsure = refusal.isPassing() || refusal.kind() == Refusal.Kind.NOT_FOUND;
            throw unsure && terms.inDoubt() ? Refusal.unavailable(refusal.getMessage(), true) : refusal;
        }
        if (reason instanceof StorageFailure && Failures.isLockTimeout(reason) && !terms.inDoubt()) {
            // Another call holds the same key or message id, and has not committed in all that time.
            throw Refusal.busy(null);
        }
        boolean late = Instant.now().isAfter(giveUp);
        if (reason instanceof Stale) {
            if (late) {
                throw terms.inDoubt() ? Refusal.unavailable(null, true) : Refusal.busy(null);
            }
            // Losers that all came back at once would only meet again.
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofNanos(ThreadLocalRandom.current().nextLong(PAUSE.toNanos() / 2)));
            return terms.again(terms.mode(), false);
        }
        if (terms.mode() == Terms.Mode.SALVAGE) {
            // No step ran, so the trouble is the engine's. In doubt, it may be a clash with the earlier try's own rows.
            String passing = Failures.passingReason(reason);
            if (passing == null && !terms.inDoubt()) {
                throw new IllegalStateException("An event could not be stored", reason);
            }
            if (late) {
                throw Refusal.unavailable(passing, terms.inDoubt() || failed.inDoubt());
            }
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
        return terms.again(Terms.Mode.SALVAGE, failed.inDoubt());
    }

    private Outcome tryOnce(Function<Round, Outcome> event, Terms terms, Instant until) throws RoundFailed {
        AtomicReference<@Nullable Outcome> applied = new AtomicReference<>();
        AtomicReference<@Nullable Turn> claimed = new AtomicReference<>();
        Turn first;
        try {
            Round round = rounds.inNew(terms, open -> {
                Outcome outcome = event.apply(open);
                applied.set(outcome);
                Turn turn = outcome.turn();
                // Before the commit, or a sweep could take the instance, and the caller be answered before its first
                // wait.
                if (turn != null && turn.isDue(clock.now()) && claims.claim(turn.id())) {
                    claimed.set(turn);
                }
            });
            first = claimed.get();
            round.announce(first == null ? Set.of() : Set.of(first.id()));
        } catch (RoundFailed | RuntimeException failure) {
            Turn lost = claimed.get();
            if (lost != null) {
                dispatcher.release(lost.id(), clock.now());
            }
            throw failure;
        }
        return answer(Objects.requireNonNull(applied.get()), first, until, last -> step(last.id(), Terms.Mode.FREE));
    }

    /** Carries on the instance that a caller's event has left due and claimed, if any. */
    private Outcome answer(
            Outcome outcome, @Nullable Turn claimed, Instant until, Function<Turn, @Nullable Turn> next) {
        if (claimed == null) {
            return outcome;
        }
        Turn last = claimed;
        try {
            last = Objects.requireNonNullElse(carryOn(claimed, until, next), claimed);
            return Outcome.of(outcome.kind(), last);
        } finally {
            dispatcher.release(last.instance());
        }
    }

    private @Nullable Turn carryOn(Turn from, Instant until, Function<Turn, @Nullable Turn> next) {
        Turn last = from;
        while (last != null && last.isDue(clock.now()) && Instant.now().isBefore(until) && !threads.isStopping()) {
            Unit unit = last.loneUnit();
            last = unit == null ? next.apply(last) : loneRuns.run(last, unit);
        }
        return last;
    }

    private @Nullable Turn stepWithOthers(InstanceId id, Deployed workflow) {
        return combiner.<@Nullable Turn>take(
                new Combinable<>(workflow, nextTurns, id),
                true,
                () -> step(id, Terms.Mode.FREE),
                ride -> ride.outcome == null ? step(id, Terms.Mode.FREE) : ride.outcome.turn());
    }

    private List<@Nullable Outcome> takeNextTurns(Round round, List<InstanceId> ids) {
        Map<InstanceId, Outcome> taken = new HashMap<>();
        for (Turn turn : round.claim(ids)) {
            if (!round.isFull() && turn.mayShare()) {
                turn.run();
                taken.put(turn.id(), Outcome.of(Outcome.Kind.APPLIED, turn));
            }
        }
        return ids.stream().<@Nullable Outcome>map(taken::get).toList();
    }

    /** Only where nobody will look at the earlier turn again. */
    private @Nullable Turn stepFrom(Turn earlier) {
        return step(earlier.id(), Terms.Mode.FREE, turn -> {
            turn.takeStateOf(earlier);
            turn.run();
        });
    }

    private @Nullable Turn step(InstanceId id, Terms.Mode mode) {
        return step(id, mode, Turn::run);
    }

    private @Nullable Turn step(InstanceId id, Terms.Mode mode, Consumer<Turn> work) {
        try {
            return rounds.onInstance(id, Terms.of(mode), work);
        } catch (RoundFailed failed) {
            if (mode == Terms.Mode.FREE) {
                LOG.log(Level.DEBUG, () -> "Instance " + id + " goes on carefully after " + failed.getMessage());
                return step(id, Terms.Mode.CAREFUL);
            }
            return Failures.passingReason(failed.reason()) == null ? loneRuns.faultEngine(id, failed) : null;
        }
    }
}
