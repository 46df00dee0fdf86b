package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.Keys;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.node.Settings;
import dev.lockstep.runtime.turns.Combinable;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Terms;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gets a message to its instance, or keeps it until there is one. A lasting {@link Refusal} has written nothing. */
@ApplicationScoped
public class Deliveries {
    /** How long a message waits for an instance with its key or correlation. */
    static final Duration KEPT = Duration.ofHours(24);

    private static final int DEEPEST_INBOX = 100_000;

    private final Combinable.Kind<Delivery> byKey = this::deliverAll;

    @Inject
    Settings settings;

    @Inject
    Definitions definitions;

    @Inject
    Keys keys;

    @Inject
    MessageStore messages;

    @Inject
    MessageIds ids;

    @Inject
    Correlations correlations;

    @Inject
    Undelivered undelivered;

    /** Lets the instance take the message in this round, if the round's terms allow. */
    public Outcome deliver(Round round, Delivery delivery) {
        return route(round, delivery, true);
    }

    /** Null for a message that cannot share a round. Only a key tells the workflow before the instance is read. */
    public @Nullable Combinable<?> combinable(Delivery delivery) {
        Deployed deployed = delivery.to() instanceof Address.Key key && !settings.isOptimistic()
                ? definitions.ifStartable(key.workflow())
                : null;
        return deployed == null ? null : new Combinable<>(deployed, byKey, delivery);
    }

    /** Delivers those whose instances can be had at once. A message that is refused finds that out alone. */
    private List<@Nullable Outcome> deliverAll(Round round, List<Delivery> deliveries) {
        Map<Address.Key, Turn> free = round.claimByKey(deliveries.stream()
                .map(delivery -> (Address.Key) delivery.to())
                .distinct()
                .toList());
        List<@Nullable Outcome> outcomes = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            Turn turn = free.remove((Address.Key) delivery.to());
            outcomes.add(
                    turn != null && !round.isFull() && turn.mayShare()
                            ? handUnlessRefused(round, turn, delivery)
                            : null);
        }
        return outcomes;
    }

    /** The sender is in the middle of its own turn, so it takes no other instance's lock. */
    public void signal(Round round, Effect.Signal signal, Instance sender) {
        Delivery delivery;
        try {
            delivery = new Delivery(signal.name(), signal.body(), signal.to(), null, "instance " + sender.id(), null);
        } catch (Refusal malformed) {
            throw StepError.harmless(WorkflowError.of("expression", malformed.getMessage()));
        }
        try {
            route(round, delivery, false);
        } catch (Refusal refused) {
            if (refused.kind() != Refusal.Kind.CONFLICT) {
                String type = refused.kind() == Refusal.Kind.NOT_FOUND ? "data.notFound" : "limit";
                throw StepError.harmless(WorkflowError.of(type, refused.getMessage()));
            }
            // Had the instance ended a moment later, the message would be a dead letter too.
            undelivered.refuse(delivery, refused.getMessage());
        }
    }

    private Outcome route(Round round, Delivery delivery, boolean mayLock) {
        if (delivery.to() instanceof Address.Correlation content) {
            return byContent(round, delivery, content, mayLock);
        }
        InstanceId id;
        if (delivery.to() instanceof Address.Key key) {
            definitions.requireKnown(key.workflow());
            Turn turn = mayLock ? round.tryLock(key) : null;
            if (turn != null) {
                return hand(round, turn, delivery);
            }
            Instant until = round.now().plus(KEPT);
            id = keys.findOrHoldPlace(key.workflow(), key.key(), until);
            if (id == null && delivery.ifRevision() != null) {
                throw new Refusal(Refusal.Kind.STALE, "No instance has this key, so If-Match cannot hold.");
            }
            if (id == null) {
                return early(round, delivery, key, until, mayLock);
            }
        } else {
            id = InstanceId.parse(((Address.Instance) delivery.to()).id());
        }
        // The row lock lets only one of a message and a timeout end the wait.
        boolean waits = round.terms().mode() == Terms.Mode.FREE || round.terms().repeatable();
        Turn turn = !mayLock ? null : waits ? round.lock(id) : round.tryLock(id);
        return turn != null ? hand(round, turn, delivery) : post(round, id, delivery, mayLock);
    }

    private Outcome hand(Round round, Turn turn, Delivery delivery) {
        return accepts(round, turn, delivery) ? give(round, turn, delivery) : Outcome.of(Outcome.Kind.REPEATED, turn);
    }

    private @Nullable Outcome handUnlessRefused(Round round, Turn turn, Delivery delivery) {
        try {
            if (!accepts(round, turn, delivery)) {
                return null;
            }
        } catch (Refusal toldAlone) {
            return null;
        }
        return give(round, turn, delivery);
    }

    /** Yields false for a message that has come before. */
    private boolean accepts(Round round, Turn turn, Delivery delivery) {
        Instance instance = turn.instance();
        // This round's history proves that it committed; an earlier try may have left only its id.
        String id = delivery.id() == null && round.terms().inDoubt() ? idOf(round, delivery, true) : delivery.id();
        if (id != null && ids.has(MessageIds.address(instance), id)) {
            return false;
        }
        turn.requireRevision(delivery.ifRevision());
        return admit(instance, id);
    }

    private Outcome give(Round round, Turn turn, Delivery delivery) {
        boolean awaited = turn.instance().status().isActive() && turn.awaits(delivery.name());
        Mail mail = Mail.named(delivery.name(), delivery.body(), round.now());
        turn.record("message", null, delivery.actor(), delivery.note());
        turn.offer(mail);
        turn.run();
        // A salvaging round runs nothing, but the turn that follows it takes the message before the caller is answered.
        boolean taken = turn.took(mail) || (awaited && round.terms().mode() == Terms.Mode.SALVAGE);
        return Outcome.of(taken ? Outcome.Kind.APPLIED : Outcome.Kind.STORED, turn);
    }

    private Outcome post(Round round, InstanceId id, Delivery delivery, boolean fromOutside) {
        Instance instance = round.peek(id);
        if (instance == null) {
            throw Refusal.noInstance(id.toString());
        }
        String messageId = idOf(round, delivery, fromOutside);
        if ((messageId == null || !ids.has(MessageIds.address(instance), messageId)) && admit(instance, messageId)) {
            round.post(id, Mail.named(delivery.name(), delivery.body(), round.now()), notice(delivery));
        }
        return new Outcome(Outcome.Kind.STORED, id, null);
    }

    /** Yields false for a message that has come before. */
    private boolean admit(Instance instance, @Nullable String messageId) {
        if (instance.status().isEnded()) {
            throw Refusal.conflict("Instance %s is %s, and takes no more messages."
                            .formatted(instance.id(), instance.status().label()))
                    .with("instanceId", instance.id().toString());
        }
        if (instance.unread() >= DEEPEST_INBOX) {
            throw new Refusal(
                    Refusal.Kind.INBOX_FULL,
                    "Instance %s has %,d unread messages, which is the limit.".formatted(instance.id(), DEEPEST_INBOX));
        }
        return messageId == null || ids.add(MessageIds.address(instance), messageId, null);
    }

    private Outcome early(Round round, Delivery delivery, Address.Key key, Instant until, boolean fromOutside) {
        String id = idOf(round, delivery, fromOutside);
        if (id == null || ids.add(MessageIds.address(key), id, until)) {
            messages.storeEarly(key, Mail.named(delivery.name(), delivery.body(), round.now()), until);
        }
        return new Outcome(Outcome.Kind.STORED, null, null);
    }

    private Outcome byContent(Round round, Delivery delivery, Address.Correlation content, boolean mayLock) {
        if (content.workflow() != null) {
            definitions.requireKnown(content.workflow());
        }
        String id = idOf(round, delivery, mayLock);
        if (id != null && !ids.add(MessageIds.address(content), id, round.now().plus(MessageIds.KEPT_BY_CONTENT))) {
            return new Outcome(Outcome.Kind.STORED, null, null);
        }
        Mail mail = Mail.named(delivery.name(), delivery.body(), round.now());
        long stored = messages.storeByContent(content, mail, round.now().plus(KEPT));
        InstanceId waiter = correlations.assign(round, stored, delivery.name(), content, notice(delivery));
        Turn turn = mayLock && waiter != null ? round.tryLock(waiter) : null;
        if (turn == null) {
            return new Outcome(Outcome.Kind.STORED, waiter, null);
        }
        turn.run();
        return Outcome.of(messages.holds(stored) ? Outcome.Kind.STORED : Outcome.Kind.APPLIED, turn);
    }

    /** A message stored without its instance's lock writes no history, so the round's id stands in for a missing one. */
    private static @Nullable String idOf(Round round, Delivery delivery, boolean fromOutside) {
        return delivery.id() != null || !fromOutside || !round.terms().repeatable()
                ? delivery.id()
                : "\0" + round.terms().id();
    }

    private static Notice notice(Delivery delivery) {
        return new Notice(Notice.Kind.MESSAGE, delivery.actor(), delivery.note());
    }
}
