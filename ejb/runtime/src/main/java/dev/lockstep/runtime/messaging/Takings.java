package dev.lockstep.runtime.messaging;

import dev.lockstep.runtime.data.PendingRows;
import dev.lockstep.runtime.data.RowSieve;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.turns.Failures;
import dev.lockstep.runtime.turns.NeedsOwnTerms;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.RoundFailed;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import dev.lockstep.runtime.turns.TryAgain;
import dev.lockstep.runtime.turns.Turn;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the messages that a {@link Receiver} holds through their rounds, and decides what a failed round means. */
@ApplicationScoped
public class Takings {
    private static final System.Logger LOG = System.getLogger(Takings.class.getName());

    @Inject
    Rounds rounds;

    @Inject
    Consumption consumption;

    @Inject
    Groups groups;

    @Inject
    RowSieve sieve;

    @Inject
    Sender sender;

    @Inject
    Broker broker;

    @Inject
    Queues queues;

    @Resource(lookup = "java:/TransactionManager")
    TransactionManager transactions;

    Intake open(String queue) {
        queues.create(queue);
        return new Intake(broker, queue);
    }

    boolean groupIsFree(Held held) {
        boolean free = groups.isFree(held.incoming);
        if (!free) {
            held.tries.awaitGroup();
        }
        return free;
    }

    /**
     * One round, for as many of the members as fit in it, and another without the suspects if it fails. Yields false if it failed after they were acknowledged: they
     * are the broker's again, so the rest of the hand must go back too, or it would overtake them.
     */
    boolean take(Receivers team, Entrance entrance, List<Held> members, Intake intake, Hand hand) {
        List<Held> next = members;
        while (!next.isEmpty() && entrance.equals(team.entrance())) {
            Taking taking = new Taking(entrance, next, intake);
            try {
                taking.commit().announce(Set.of());
                taking.taken.forEach(hand::remove);
                return true;
            } catch (RoundFailed failed) {
                List<Held> tried = taking.taken.isEmpty() ? next : taking.taken;
                // A member that failed with others beside it is not blamed until it has failed alone.
                if (tried.size() == 1) {
                    blame(tried.get(0), entrance, failed, taking.terms);
                }
                List<Held> suspects = tried.size() == 1 ? List.of() : taking.suspects(failed);
                for (Held held : suspects.isEmpty() ? tried : suspects) {
                    held.tries.alone = true;
                    team.remember(held);
                }
                if (taking.acknowledged) {
                    return false;
                }
                next = cleared(tried);
            }
        }
        return true;
    }

    /** Those that may share again at once: they need not run alone, nor wait for one of their group that must. */
    private static List<Held> cleared(List<Held> tried) {
        List<Held> cleared = new ArrayList<>();
        Set<String> waiting = new HashSet<>();
        for (Held held : tried) {
            String group = held.incoming.group();
            if (!held.tries.alone && !waiting.contains(group)) {
                cleared.add(held);
            } else if (group != null) {
                waiting.add(group);
            }
        }
        return cleared;
    }

    private static void blame(Held held, Entrance entrance, RoundFailed failed, Terms terms) {
        Tries tries = held.tries;
        if (!entrance.isTransacted() && !tries.salvage) {
            tries.salvage = true;
            return;
        }
        String error = Failures.lastingError(failed, terms);
        if (error == null) {
            tries.setBack();
            return;
        }
        if (!entrance.isTransacted() || tries.givenUp != null) {
            LOG.log(
                    Level.ERROR,
                    "A message on " + held.incoming.content().queue() + " could not be stored",
                    failed.reason());
        }
        tries.failed(error);
    }

    private final class Taking {
        final Entrance entrance;
        final List<Held> members;
        final Intake intake;
        final List<Held> taken = new ArrayList<>();
        Terms terms;
        boolean acknowledged;

        /** The member whose steps are running. */
        @Nullable
        Held running;

        @Nullable
        PendingRows rows;

        final Map<String, Held> byInstance = new HashMap<>();

        Taking(Entrance entrance, List<Held> members, Intake intake) {
            this.entrance = entrance;
            this.members = members;
            this.intake = intake;
            boolean salvage = members.get(0).tries.salvage && !entrance.isTransacted();
            terms = Terms.of(salvage ? Terms.Mode.SALVAGE : Terms.Mode.FREE);
        }

        Round commit() throws RoundFailed {
            try {
                return rounds.inNew(terms, round -> fill(round, members));
            } catch (RoundFailed failed) {
                if (!(failed.reason() instanceof NeedsOwnTerms own) || taken.size() > 1) {
                    throw failed;
                }
                terms = own.terms();
                taken.clear();
                return rounds.inNew(terms, round -> fill(round, members.subList(0, 1)));
            }
        }

        /** The members that seem to have failed the round. Empty if it may have been any. */
        List<Held> suspects(RoundFailed failed) {
            if (rows == null || !rows.wereRefused()) {
                return running == null ? List.of() : List.of(running);
            }
            if (Failures.lastingError(failed, terms) == null) {
                return List.of();
            }
            return sieve.suspects(rows).stream()
                    .map(site -> byInstance.getOrDefault(site.instance().id(), running))
                    .filter(Objects::nonNull)
                    .toList();
        }

        private void fill(Round round, List<Held> candidates) {
            rows = round.pendingRows();
            if (candidates.size() > 1) {
                round.giveWayToLocks();
            }
            Set<String> busyGroups = new HashSet<>();
            for (Held held : candidates) {
                String group = held.incoming.group();
                if (group == null || !busyGroups.contains(group)) {
                    taken.add(held);
                    running = held;
                    Turn turn = handle(round, held);
                    running = null;
                    if (turn != null) {
                        byInstance.putIfAbsent(turn.instance().identity().id(), held);
                    }
                    if (group != null && turn != null && groups.holdFor(round, held.incoming, turn)) {
                        busyGroups.add(group);
                    }
                }
                if (round.isFull()) {
                    break;
                }
            }
            round.afterSave(this::acknowledge);
        }

        private @Nullable Turn handle(Round round, Held held) {
            if (entrance.isTransacted()) {
                held.tries.giveUpIfItNeverComesBack();
            }
            String givenUp = held.tries.givenUp;
            if (givenUp == null) {
                return consumption.take(round, held.incoming, entrance);
            }
            consumption.refuse(round, held.incoming, Refusal.invalid(givenUp));
            return null;
        }

        /** Last, so that it commits after the databases. A branch that is joined must be one that the server recovers. */
        private void acknowledge() {
            if (intake.joins()) {
                sender.enlist();
            }
            acknowledged = true;
            try {
                if (!transactions.getTransaction().enlistResource(intake.acknowledgement(taken))) {
                    throw new TryAgain("the broker did not take the acknowledgement", null);
                }
            } catch (RollbackException e) {
                throw new IllegalStateException("The transaction was marked for rollback", e);
            } catch (SystemException e) {
                throw Broker.failed(e);
            }
        }
    }
}
