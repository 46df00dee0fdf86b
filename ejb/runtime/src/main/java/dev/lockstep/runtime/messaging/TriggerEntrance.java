package dev.lockstep.runtime.messaging;

import dev.lockstep.core.language.Trigger;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.engine.Starts;
import dev.lockstep.runtime.turns.NeedsOwnTerms;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Sharing;
import dev.lockstep.runtime.turns.Turn;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The messages of a {@code queue} trigger. */
final class TriggerEntrance implements Entrance {
    private final Deployed deployed;
    private final Trigger.Queue trigger;
    private final Starts starts;
    private final Sharing sharing;

    /** Whether the first transaction has been seen to state a timeout or an isolation level. */
    private volatile boolean hasOwnTerms;

    TriggerEntrance(Deployed deployed, Trigger.Queue trigger, Starts starts, Sharing sharing) {
        this.deployed = deployed;
        this.trigger = trigger;
        this.starts = starts;
        this.sharing = sharing;
    }

    @Override
    public @Nullable Outcome take(Round round, Incoming incoming) {
        Map<String, @Nullable Object> input = input(incoming, round.now());
        if (input == null) {
            return null;
        }
        Start start = Start.of(deployed.name(), input, null, Incoming.ACTOR);
        if (!trigger.transacted()) {
            return starts.start(round, deployed, start);
        }
        Outcome outcome = starts.create(round, deployed, start, null);
        Turn turn = outcome.turn();
        if (turn != null && outcome.kind() == Outcome.Kind.APPLIED) {
            try {
                turn.runFirstUnit();
            } catch (NeedsOwnTerms own) {
                hasOwnTerms = true;
                throw own;
            }
        }
        return outcome;
    }

    @Override
    public boolean mayShare(Incoming incoming) {
        return !hasOwnTerms && sharing.allows(deployed);
    }

    @Override
    public boolean isTransacted() {
        return trigger.transacted();
    }

    private @Nullable Map<String, @Nullable Object> input(Incoming incoming, Instant now) {
        Map<String, @Nullable Object> seen = new HashMap<>();
        try {
            return trigger.input(name -> seen.computeIfAbsent(name, unseen -> part(incoming, unseen)), now);
        } catch (BadValue unfit) {
            throw Refusal.invalid(unfit);
        }
    }

    private static @Nullable Object part(Incoming incoming, String name) {
        return switch (name) {
            case "text" -> incoming.text();
            case "body" -> incoming.json();
            default -> Values.map(incoming.content().properties());
        };
    }
}
