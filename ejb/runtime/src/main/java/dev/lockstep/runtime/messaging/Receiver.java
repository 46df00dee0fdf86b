package dev.lockstep.runtime.messaging;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * One thread that takes the messages of one queue, since a message-driven bean's queue is fixed when it is built.
 *
 * <p>It waits for messages with no transaction open, and acknowledges them at the end of their round. So when a round
 * fails it still holds them, and can try each alone, store one without running it, or keep one for later while others go
 * on. The broker gives all of a group to one consumer, so a group's order is the order of the {@link Hand}.
 */
final class Receiver implements Runnable {
    private static final System.Logger LOG = System.getLogger(Receiver.class.getName());
    private static final Duration LOOK = Duration.ofMillis(500);
    private static final Duration IDLE = Duration.ofSeconds(30);
    private static final int LARGEST_DRAIN = 64 * 1024;

    private final Receivers team;
    private final Takings takings;
    private boolean failing;

    /**
     * The bytes of the latest unbroken run of messages that may share a round. No more than that is drained at once, so
     * that few messages which must run alone end up behind one another.
     */
    private int appetite;

    Receiver(Receivers team, Takings takings) {
        this.team = team;
        this.takings = takings;
    }

    @Override
    public void run() {
        boolean retired = false;
        while (!retired && team.entrance() != null) {
            try (Intake intake = takings.open(team.queue)) {
                retired = serve(intake);
            } catch (RuntimeException | Error failure) {
                if (!failing && team.entrance() != null) {
                    LOG.log(
                            Level.WARNING,
                            "Reading the queue " + team.queue + " failed, and will be tried again",
                            failure);
                }
                failing = true;
                LockSupport.parkNanos(LOOK.toNanos());
            }
        }
    }

    /** Yields true when this receiver is not needed any more, and false when it must give back what it holds. */
    private boolean serve(Intake intake) {
        Hand hand = new Hand();
        Instant lastBusy = Instant.now();
        for (Entrance entrance = team.entrance(); entrance != null; entrance = team.entrance()) {
            Predicate<Held> mayShare = sharingAt(entrance);
            List<Held> members = hand.next(mayShare, takings::groupIsFree);
            if (!members.isEmpty()) {
                if (!takings.take(team, entrance, members, intake, hand)) {
                    return false;
                }
                lastBusy = Instant.now();
            } else if (hand.isFull()) {
                team.keepOneListening();
                LockSupport.parkNanos(hand.rest(LOOK).toNanos());
            } else if (!fill(hand, intake, mayShare)
                    && hand.isEmpty()
                    && lastBusy.plus(IDLE).isBefore(Instant.now())
                    && team.retire()) {
                return true;
            }
            failing = false;
        }
        return true;
    }

    /** Waits for one message, and takes with it those that are there already. Nobody waits for a round to fill. */
    private boolean fill(Hand hand, Intake intake, Predicate<Held> mayShare) {
        Held held = team.await(intake, hand.rest(LOOK));
        if (held == null) {
            return false;
        }
        int taken = 0;
        List<Held> batch = List.of(held);
        while (!batch.isEmpty()) {
            taken += batch.size();
            if (!add(batch, hand, mayShare) || taken >= Hand.LARGEST_ROUND || hand.isFull()) {
                return true;
            }
            batch = intake.drain(appetite);
        }
        appetite = 0;
        return true;
    }

    /** Yields whether they all may share. */
    private boolean add(List<Held> batch, Hand hand, Predicate<Held> mayShare) {
        boolean all = true;
        for (Held held : batch) {
            team.recall(held);
            hand.add(held);
            all &= mayShare.test(held);
            appetite = all ? Math.min(LARGEST_DRAIN, appetite + held.message.getEncodeSize()) : 0;
        }
        return all;
    }

    private static Predicate<Held> sharingAt(Entrance entrance) {
        return held -> {
            try {
                return !held.tries.alone && entrance.mayShare(held.incoming);
            } catch (RuntimeException willShowInItsOwnRound) {
                return false;
            }
        };
    }
}
