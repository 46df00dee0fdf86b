package dev.lockstep.runtime.engine;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.language.Admission;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.instances.IdempotencyKeys;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.Keys;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.messages.MessageIds;
import dev.lockstep.runtime.messages.MessageStore;
import dev.lockstep.runtime.turns.AlreadyDone;
import dev.lockstep.runtime.turns.Combinable;
import dev.lockstep.runtime.turns.Orders;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts instances, one per key, by whatever way the start has come. A {@link Refusal} from here has written nothing. */
@ApplicationScoped
public class Starts {
    private static final Duration OUTLASTS_A_CALL = Duration.ofMinutes(5);

    private record Asked(Deployed deployed, Start start) {}

    private final Combinable.Kind<Asked> starts = this::startAll;

    @Inject
    Definitions definitions;

    @Inject
    Keys keys;

    @Inject
    IdempotencyKeys idempotencyKeys;

    @Inject
    MessageStore messages;

    @Inject
    MessageIds messageIds;

    /** Starts the newest version, and lets it run. */
    public Outcome start(Round round, Start start) {
        Deployed deployed = definitions.toStart(start.workflow());
        String once = start.idempotencyKey();
        return once == null ? start(round, deployed, start) : startOnce(round, deployed, start, once);
    }

    public Outcome start(Round round, Deployed deployed, Start start) {
        Outcome outcome = create(round, deployed, start, null);
        Turn turn = outcome.turn();
        if (turn != null && outcome.kind() == Outcome.Kind.APPLIED) {
            turn.run();
        }
        return outcome;
    }

    /** Null for a start that cannot share a round. */
    @Nullable
    Combinable<?> combinable(Start start) {
        Deployed deployed = definitions.ifStartable(start.workflow());
        return deployed == null || start.idempotencyKey() != null
                ? null
                : new Combinable<>(deployed, starts, new Asked(deployed, start));
    }

    /** Starts those that are plainly new. A start that is refused, or whose key is known, finds that out alone. */
    private List<@Nullable Outcome> startAll(Round round, List<Asked> asked) {
        Map<InstanceId, Admission> admitted = new HashMap<>();
        List<Keys.Claim> claims = new ArrayList<>();
        for (Asked each : asked) {
            try {
                Admission admission = admit(round, each.deployed(), each.start());
                admitted.put(each.start().id(), admission);
                if (admission.key() != null) {
                    claims.add(new Keys.Claim(
                            each.deployed().name(),
                            admission.key(),
                            each.start().id(),
                            admission.fingerprint()));
                }
            } catch (Refusal toldAlone) {
                admitted.remove(each.start().id());
            }
        }
        Set<InstanceId> keyed = Set.copyOf(keys.claimAll(claims, round.preamble()));
        List<@Nullable Outcome> outcomes = new ArrayList<>();
        List<Turn> created = new ArrayList<>();
        for (Asked each : asked) {
            Start start = each.start();
            Admission admission = admitted.get(start.id());
            if (admission == null || (admission.key() != null && !keyed.contains(start.id()))) {
                outcomes.add(null);
                continue;
            }
            Turn turn = round.create(
                    new Instance(start.id(), each.deployed(), admission.key(), start.actor(), null, round.now()),
                    admission.input());
            outcomes.add(Outcome.of(Outcome.Kind.APPLIED, turn));
            created.add(turn);
        }
        // Only now, since a step may look for the instance behind any of the keys.
        for (Turn turn : created) {
            if (!round.isFull()) {
                turn.run();
            }
        }
        return outcomes;
    }

    /** Leaves the new instance runnable. */
    public Outcome create(Round round, Deployed deployed, Start start, @Nullable Instance parent) {
        if (round.terms().inDoubt() && parent == null) {
            requireNotDone(round, deployed, start);
        }
        Admission admitted = admit(round, deployed, start);
        String key = admitted.key();
        Instance instance = new Instance(start.id(), deployed, key, start.actor(), parent, round.now());
        Keys.Holder holder = key == null ? null : keys.claim(deployed.name(), key, start.id(), admitted.fingerprint());
        if (key != null && holder != null) {
            InstanceId first = holder.instance();
            if (start.id().equals(first)) {
                throw new AlreadyDone(start.id());
            }
            if (first != null && !(deployed.definition().reusesKeys() && hasEnded(round, first))) {
                if (!holder.sameInput()) {
                    throw Refusal.conflict("Workflow '%s' was already started with the key '%s', and other input."
                                    .formatted(deployed.name(), key))
                            .with("instanceId", first.toString());
                }
                return repeat(round, first, start, parent);
            }
            keys.takeOver(deployed.name(), key, start.id(), admitted.fingerprint());
            instance.addUnread(messages.adoptEarly(deployed.name(), key, start.id()));
            messageIds.keep(new Address.Key(deployed.name(), key));
        }
        return Outcome.of(Outcome.Kind.APPLIED, round.create(instance, admitted.input()));
    }

    /** The instance is the only proof that an unanswered commit went through, so its absence must prove the opposite. */
    private static void requireNotDone(Round round, Deployed deployed, Start start) {
        if (round.peek(start.id()) != null) {
            throw new AlreadyDone(start.id());
        }
        Duration retain = deployed.definition().retain();
        if (retain != null && retain.compareTo(OUTLASTS_A_CALL) < 0) {
            throw Refusal.unavailable("a commit went unanswered, and this workflow retains nothing to tell by", true);
        }
    }

    private Outcome startOnce(Round round, Deployed deployed, Start start, String once) {
        if (Duration.ZERO.equals(deployed.definition().retain())) {
            throw Refusal.invalid("With 'retain: none' nothing remembers an Idempotency-Key, so it could not stop a"
                    + " repeat. Leave it out, or retain for as long as repeats can come.");
        }
        byte[] name = IdempotencyKeys.name(deployed.name(), start.keyOwner(), once);
        byte[] content = Values.fingerprint(Values.of(Arrays.asList(
                start.key(),
                HexFormat.of().formatHex(admit(round, deployed, start).fingerprint()))));
        Keys.Holder holder = idempotencyKeys.lock(name, content);
        if (holder == null) {
            Outcome outcome = start(round, deployed, start);
            idempotencyKeys.give(name, Objects.requireNonNull(outcome.instance()), content);
            return outcome;
        }
        InstanceId first = Objects.requireNonNull(holder.instance());
        if (start.id().equals(first)) {
            throw new AlreadyDone(first);
        }
        if (!holder.sameInput()) {
            throw Refusal.conflict("This Idempotency-Key has already started '%s', with other input."
                            .formatted(deployed.name()))
                    .with("instanceId", first.toString());
        }
        return repeat(round, first, start, null);
    }

    private static Admission admit(Round round, Deployed deployed, Start start) {
        try {
            return deployed.definition().admit(start.input(), start.key(), round.now());
        } catch (BadValue refused) {
            throw Refusal.invalid(refused);
        }
    }

    private static boolean hasEnded(Round round, InstanceId id) {
        Instance instance = round.peek(id);
        return instance == null || instance.status().isEnded();
    }

    private static Outcome repeat(Round round, InstanceId first, Start start, @Nullable Instance parent) {
        Notice repeated = new Notice(Notice.Kind.REPEATED, start.actor(), null);
        Turn turn = parent == null ? round.tryLock(first) : null;
        if (turn == null) {
            round.leave(first, repeated);
        } else {
            new Orders(turn).obey(repeated);
        }
        return new Outcome(Outcome.Kind.REPEATED, first, turn);
    }
}
