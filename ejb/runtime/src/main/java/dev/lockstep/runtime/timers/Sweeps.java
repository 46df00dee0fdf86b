package dev.lockstep.runtime.timers;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.turns.Driver;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.RoundFailed;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import dev.lockstep.runtime.turns.Turn;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs instances that the {@link Dispatcher} has claimed, and gives each claim back. */
@ApplicationScoped
public class Sweeps {
    /** How long an instance is left alone after it could not be had, lest the node spin on a row that is locked. */
    static final Duration REST = Duration.ofMillis(100);

    private static final int SHARED_ROUND = 100;

    private final Cache<InstanceId, Boolean> resting =
            CacheBuilder.newBuilder().expireAfterWrite(REST).build();

    private Lanes<InstanceId> lanes;

    @Inject
    Driver driver;

    @Inject
    Rounds rounds;

    @Inject
    Dispatcher dispatcher;

    @Inject
    Threads threads;

    @Inject
    EngineClock clock;

    @PostConstruct
    @SuppressWarnings("NullAway.Init")
    void open() {
        lanes = new Lanes<>(Threads.LANES, SHARED_ROUND, threads.turns(), this::together);
    }

    boolean isResting(InstanceId id) {
        return resting.getIfPresent(id) != null;
    }

    void alone(InstanceId id, boolean carefully) {
        Turn last = null;
        try {
            last = threads.isStopping() ? null : driver.carryOn(id, carefully);
        } finally {
            release(id, last);
        }
    }

    /** Gives the instances their next turns in shared rounds. */
    void share(List<InstanceId> ids) {
        lanes.add(ids);
    }

    /** Takes a turn of each in one transaction. Those that have more to do go to the back of the queue. */
    private void together(List<InstanceId> members) {
        if (threads.isStopping()) {
            return;
        }
        Queue<Turn> line = new ArrayDeque<>();
        AtomicBoolean slow = new AtomicBoolean();
        try {
            Round round = rounds.inNew(Terms.free(), shared -> {
                if (members.size() > 1) {
                    shared.giveWayToLocks();
                }
                line.addAll(shared.claim(members));
                // Each goes to the back, so that those for whom there is no time come first in the next round.
                for (int left = line.size(); left > 0; left--) {
                    Turn turn = line.remove();
                    line.add(turn);
                    if (turn.mayShare()) {
                        turn.run();
                    }
                    if (shared.isFull()) {
                        break;
                    }
                }
                slow.set(shared.isSlow());
            });
            round.announce(Set.copyOf(members));
        } catch (RoundFailed | RuntimeException failure) {
            // Whichever member it was will fail again by itself, and be dealt with there.
            members.forEach(id -> threads.turns().execute(() -> alone(id, false)));
            return;
        }
        goOn(members, line, slow.get());
    }

    private void goOn(List<InstanceId> members, Collection<Turn> locked, boolean slow) {
        Set<InstanceId> missed = new LinkedHashSet<>(members);
        List<InstanceId> again = new ArrayList<>();
        Instant now = clock.now();
        for (Turn turn : locked) {
            missed.remove(turn.id());
            if (!turn.isDue(now)) {
                release(turn.id(), turn);
            } else if (turn.loneUnit() == null && !slow && turn.mayShare()) {
                again.add(turn.id());
            } else {
                threads.turns().execute(() -> alone(turn.id(), false));
            }
        }
        missed.forEach(id -> release(id, null));
        share(again);
    }

    private void release(InstanceId id, @Nullable Turn last) {
        if (last == null) {
            resting.put(id, true);
            dispatcher.release(id, clock.now().plus(REST));
        } else {
            dispatcher.release(last.instance());
        }
    }
}
