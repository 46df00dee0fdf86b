package dev.lockstep.runtime.turns;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.timers.Claims;
import dev.lockstep.runtime.timers.Dispatcher;
import dev.lockstep.runtime.timers.Lanes;
import dev.lockstep.runtime.timers.Threads;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets callers that come at the same moment share a round. It runs on a thread of the engine's, so that no step sees
 * another caller's request. A caller who meets nobody does its own work, on its own thread.
 */
@ApplicationScoped
public class Combiner {

    private static final int MOST = 64;

    /** A caller whom no round has taken by then goes alone: the threads may have been stopped. */
    private static final Duration PATIENCE = Duration.ofMillis(250);

    /** Workflows whose shared round has just failed or been slow. The next would only cost its callers the same. */
    private final Cache<String, Boolean> apart =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofSeconds(2)).build();

    private Lanes<Ride> lanes;

    @Inject
    Rounds rounds;

    @Inject
    Sharing sharing;

    @Inject
    Claims claims;

    @Inject
    Dispatcher dispatcher;

    @Inject
    Threads threads;

    /** One caller's part in a shared round. */
    static final class Ride {

        private final Combinable<?> offer;
        private final boolean claimedBefore;
        private final CountDownLatch over = new CountDownLatch(1);

        /** Null if the caller must take the event alone, on {@link #terms}. */
        @Nullable
        Outcome outcome;

        /** The outcome's turn, if the round has claimed its instance for the caller. */
        @Nullable
        Turn claimed;

        @Nullable
        InstanceId touched;

        Terms terms = Terms.forCaller();

        private Ride(Combinable<?> offer, boolean claimedBefore) {
            this.offer = offer;
            this.claimedBefore = claimedBefore;
        }
    }

    @PostConstruct
    @SuppressWarnings("NullAway.Init")
    void open() {
        lanes = new Lanes<>(Threads.LANES, MOST, threads.background(), this::takeTogether);
    }

    /**
     * Yields what comes of either way.
     *
     * @param claimed whether the caller holds the claim on the event's instance
     */
    <T extends @Nullable Object> T take(
            Combinable<?> offer, boolean claimed, Supplier<T> alone, Function<Ride, T> afterSharing) {
        Deployed workflow = offer.workflow();
        if (!sharing.allows(workflow) || apart.getIfPresent(workflow.name()) != null) {
            return alone.get();
        }
        try (Lanes<Ride>.Lane lane = lanes.enter()) {
            if (lane != null) {
                return alone.get();
            }
        }
        Ride ride = new Ride(offer, claimed);
        lanes.add(List.of(ride));
        if (!Uninterruptibles.awaitUninterruptibly(ride.over, PATIENCE) && !lanes.withdraw(ride)) {
            Uninterruptibles.awaitUninterruptibly(ride.over);
        }
        return afterSharing.apply(ride);
    }

    private void takeTogether(List<Ride> rides) {
        Terms terms = Terms.forCaller();
        boolean committed = false;
        boolean inDoubt = true;
        try {
            Round round = rounds.inNew(terms, open -> fill(open, rides));
            committed = true;
            round.announce(claimed(rides));
        } catch (RoundFailed failed) {
            inDoubt = failed.inDoubt();
            keepApart(rides);
        } finally {
            for (Ride ride : rides) {
                if (!committed) {
                    sendBack(ride, inDoubt ? terms.again(Terms.Mode.SALVAGE, true) : ride.terms);
                }
                ride.over.countDown();
            }
        }
    }

    private void fill(Round round, List<Ride> rides) {
        if (rides.size() > 1) {
            round.giveWayToLocks();
        }
        Map<Combinable.Kind<?>, List<Ride>> byKind = new LinkedHashMap<>();
        rides.forEach(ride -> byKind.computeIfAbsent(ride.offer.kind(), kind -> new ArrayList<>())
                .add(ride));
        byKind.forEach((kind, alike) -> apply(round, kind, alike));
        if (round.isSlow()) {
            keepApart(rides);
        }
    }

    @SuppressWarnings("unchecked") // the rides were grouped by their kind
    private <E> void apply(Round round, Combinable.Kind<E> kind, List<Ride> rides) {
        List<@Nullable Outcome> outcomes = kind.applyAll(
                round, rides.stream().map(ride -> (E) ride.offer.event()).toList());
        for (int i = 0; i < rides.size(); i++) {
            Ride ride = rides.get(i);
            ride.outcome = outcomes.get(i);
            ride.touched = ride.outcome == null ? null : ride.outcome.storedInstance();
            Turn turn = ride.outcome == null ? null : ride.outcome.turn();
            if (turn != null && !ride.claimedBefore && turn.isDue(round.now()) && claims.claim(turn.id())) {
                ride.claimed = turn;
            }
        }
    }

    private static Set<InstanceId> claimed(List<Ride> rides) {
        Set<InstanceId> claimed = new HashSet<>();
        for (Ride ride : rides) {
            Turn turn = ride.outcome == null ? null : ride.outcome.turn();
            if (turn != null && (ride.claimedBefore || ride.claimed != null)) {
                claimed.add(turn.id());
            }
        }
        return claimed;
    }

    private void sendBack(Ride ride, Terms ifApplied) {
        if (ride.outcome != null) {
            ride.terms = ifApplied;
            ride.outcome = null;
        }
        if (ride.claimed != null) {
            dispatcher.release(ride.claimed.id(), ride.claimed.round.now());
            ride.claimed = null;
        }
    }

    private void keepApart(List<Ride> rides) {
        rides.forEach(ride -> apart.put(ride.offer.workflow().name(), true));
    }
}
