package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Host;
import dev.lockstep.core.interpreter.Interest;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.Pace;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.runtime.instances.Instance;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the interpreter the server's beans, databases and queues, within one turn. */
final class TurnHost implements Host {
    /** How long a turn goes on before it saves and lets others at the instance; shorter when it holds others up. */
    private static final long SLICE_NANOS = Duration.ofMillis(500).toNanos();

    private static final long SHARED_SLICE_NANOS = Duration.ofMillis(50).toNanos();

    private final Turn turn;
    private final Round round;
    private final Services services;
    private final Instance instance;
    private final Map<Long, Wait> newLeases = new LinkedHashMap<>();
    private final Set<String> answered = new HashSet<>();
    private @Nullable CallSite site;
    private long sliceEnd;

    /** A failure now is never put down to a step: the round is run again, to find out whose it was. */
    private boolean blameless;

    private boolean closedSubscription;

    TurnHost(Turn turn) {
        this.turn = turn;
        this.round = turn.round;
        this.services = round.services;
        this.instance = turn.instance();
    }

    void beginSlice(Pace pace) {
        blameless = round.terms.unit() == null && (pace == Pace.FREE || round.isShared());
        sliceEnd = System.nanoTime() + (round.isShared() ? SHARED_SLICE_NANOS : SLICE_NANOS);
    }

    boolean closedSubscription() {
        return closedSubscription;
    }

    void startLeasedWorkAfterCommit() {
        for (Wait work : newLeases.values()) {
            round.afterCommit(() -> services.leases.start(instance, work));
        }
    }

    @Override
    public Instant now() {
        return round.now();
    }

    @Override
    public Pulse pulse() {
        // A snapshot hides messages that have come since, so no wait may be opened under one: stop after the unit.
        if (round.terms.unit() == null && System.nanoTime() - sliceEnd < 0) {
            return Pulse.STEADY;
        }
        if (round.terms.isOverdue()) {
            return Pulse.OVERDUE;
        }
        return round.terms.hasSnapshot() || System.nanoTime() - sliceEnd >= 0 ? Pulse.YIELD : Pulse.STEADY;
    }

    @Override
    public void record(String type, @Nullable String step, @Nullable String message) {
        turn.record(type, step, null, message);
    }

    @Override
    public @Nullable Message oldest(Interest interest) {
        return turn.inbox.oldest(interest);
    }

    @Override
    public void take(Message message) {
        turn.inbox.take(message);
        answered.add(message.name());
    }

    @Override
    public void open(Wait wait) {
        if (wait instanceof Wait.Receive receive) {
            if (services.correlations.open(instance, receive)) {
                turn.inbox.grew();
            }
        } else if (wait instanceof Wait.Task task) {
            // A rival that opened the same task first would make this one a violated constraint.
            round.confirmReading();
            services.tasks.open(instance, task, now());
        } else if (wait instanceof Wait.Call || wait instanceof Wait.Http) {
            services.leases.open(instance.id(), wait.id());
            newLeases.put(wait.id(), wait);
        }
    }

    @Override
    public void close(Wait wait) {
        if (wait instanceof Wait.Receive) {
            services.correlations.close(instance.id(), wait.id());
            closedSubscription = true;
        } else if (answered.contains(Message.answering(wait.id()))) {
            // Whoever answered has removed the record of the wait.
            return;
        } else if (wait instanceof Wait.Task) {
            services.tasks.close(instance.id(), wait.id());
        } else if (wait instanceof Wait.Child child) {
            services.children.abandon(round, instance, child);
        } else if (wait instanceof Wait.Call || wait instanceof Wait.Http) {
            services.leases.close(instance.id(), wait.id());
            newLeases.remove(wait.id());
        }
    }

    @Override
    public void cancelChild(Wait.Child child) {
        services.children.cancel(round, instance, child);
    }

    @Override
    public boolean joins(String bean, boolean insideTransaction) {
        return services.beans.joins(bean, insideTransaction);
    }

    @Override
    public @Nullable Object call(Effect.Call call) {
        round.sendPreamble();
        services.tables.write(round.pendingRows);
        return Effects.call(round, turn.deployed(), call, site());
    }

    @Override
    public Map<String, @Nullable Object> sql(Effect.Sql sql) {
        round.sendPreamble();
        services.tables.write(round.pendingRows);
        return services.sql.run(sql, site());
    }

    @Override
    public @Nullable Object table(Effect.Table table) {
        round.sendPreamble();
        if (blameless && services.tables.postpone(table, site(), round.pendingRows)) {
            return null;
        }
        services.tables.write(round.pendingRows);
        return services.tables.run(table, site());
    }

    @Override
    public void send(Effect.Send send) {
        Effects.send(round, send, instance.id());
    }

    @Override
    public void signal(Effect.Signal signal) {
        round.sendPreamble();
        services.deliveries.signal(round, signal, instance);
    }

    @Override
    public String run(Effect.Run run) {
        round.sendPreamble();
        return services.children.start(round, instance, run).toString();
    }

    private CallSite site() {
        if (site == null) {
            site = new CallSite(
                    instance.workflow(), instance.identity(), round.terms.deadline(), round.terms.isolation());
        }
        return site;
    }
}
