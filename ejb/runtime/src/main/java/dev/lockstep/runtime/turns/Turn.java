package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Host;
import dev.lockstep.core.interpreter.Pace;
import dev.lockstep.core.interpreter.Rollback;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.instances.Journal;
import dev.lockstep.runtime.messages.Inbox;
import dev.lockstep.runtime.messages.Mail;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One instance within one {@link Round}. Nothing is written unless something changed. */
public final class Turn {
    final Round round;
    final Journal journal;
    final Inbox inbox;

    private final Services services;
    private final Instance instance;
    private final TurnHost host;
    private @Nullable Execution execution;
    private @Nullable Deployed deployed;
    private boolean changed;
    private boolean stateChanged;
    private boolean mustCommit;

    Turn(Round round, Instance instance) {
        this.round = round;
        this.services = round.services;
        this.instance = instance;
        this.journal = new Journal(instance);
        this.inbox = new Inbox(services.messages, instance);
        this.host = new TurnHost(this);
    }

    public InstanceId id() {
        return instance.id();
    }

    public Instance instance() {
        return instance;
    }

    public InstanceView view() {
        return execution != null ? new InstanceView(instance, execution) : services.states.view(instance);
    }

    /** For {@code If-Match}. */
    public void requireRevision(@Nullable Long expected) {
        if (expected != null && expected != instance.revision()) {
            throw Refusal.stale(id(), expected, instance.revision());
        }
    }

    public void record(String type, @Nullable String step, @Nullable String actor, @Nullable String message) {
        journal.add(round.now(), type, step, actor, message);
        changed = true;
    }

    public boolean awaits(String messageName) {
        Execution loaded = execution();
        return loaded != null && loaded.awaits(messageName);
    }

    /** Adds to the inbox. A message that is taken in this turn is never stored. */
    public void offer(Mail mail) {
        inbox.offer(mail);
        changed = true;
        if (instance.status() == Status.WAITING && awaits(mail.name())) {
            wake();
        }
    }

    /** Whether a message that was offered in this turn has been taken. */
    public boolean took(Mail mail) {
        return !inbox.holds(mail);
    }

    public boolean isDue(Instant now) {
        Instant due = instance.dueAt();
        return due != null && !due.isAfter(now);
    }

    /** Whether a timer has fallen due and not fired yet, and so comes before anything that is offered now. */
    public boolean hasOverdueTimer() {
        Execution loaded = execution();
        Instant now = round.now();
        return loaded != null
                && loaded.waits().stream()
                        .anyMatch(wait -> wait instanceof Wait.Timer timer
                                && !timer.until().isAfter(now));
    }

    /** Whether the instance may run in a round with others. */
    public boolean mayShare() {
        Deployed loaded = services.definitions.ifLoaded(instance.workflow(), instance.version());
        return loaded != null && !instance.isCareful() && services.sharing.allows(loaded);
    }

    /** Moves the instance on, if it is due, as far as the round's terms allow. */
    public void run() {
        Terms.Mode mode = round.terms.mode();
        if (mustCommit || mode == Terms.Mode.RECORD || !isDue(round.now())) {
            return;
        }
        if (mode != Terms.Mode.FREE && !instance.isCareful()) {
            instance.goCarefully();
            changed = true;
        }
        if (mode != Terms.Mode.SALVAGE && execution() != null && loneUnit() == null) {
            run(instance.isCareful() ? Pace.APPROACH : Pace.FREE);
        }
    }

    /**
     * Runs a new instance through its first unit, which must commit with the event that started it. Any error up to that
     * unit's end costs the round.
     *
     * @throws NeedsOwnTerms before anything has run that touches a resource
     */
    public void runFirstUnit() {
        Execution started = Objects.requireNonNull(execution);
        Unit unit = null;
        while (unit == null) {
            run(Pace.APPROACH);
            WorkflowError error = started.error();
            if (error != null || started.status() != Status.RUNNING) {
                throw new Rollback(
                        error != null ? error : WorkflowError.of("step.failed", "The first step did not begin."));
            }
            unit = started.next();
        }
        if (unit.needsOwnTurn() && round.terms.unit() == null) {
            throw new NeedsOwnTerms(unit);
        }
        LoneRuns.runWatched(this, unit, round.terms.deadline());
    }

    /** The unit that the instance stands before, if that must run in a round of its own. */
    public @Nullable Unit loneUnit() {
        Unit next = execution == null ? null : execution.next();
        return next != null && (instance.isCareful() || next.needsOwnTurn()) ? next : null;
    }

    /** Whether the instance is still where an earlier turn left it, and no order has come since. */
    boolean standsAsAfter(Turn earlier) {
        return instance.movedAt() == earlier.instance.movedAt()
                && !stateChanged
                && instance.status().isActive()
                && execution() != null;
    }

    /** Spares reading the state again, if nothing has happened to the instance since an earlier turn committed. */
    void takeStateOf(Turn earlier) {
        if (execution == null && instance.revision() == earlier.instance.revision()) {
            execution = earlier.execution;
            earlier.execution = null;
        }
    }

    void runAlone() {
        instance.ranAlone();
        run(Pace.LONE);
    }

    /** Does something to the state, unless that cannot be read. */
    void apply(BiConsumer<Execution, Host> change) {
        Execution loaded = execution();
        if (loaded != null) {
            change.accept(loaded, host);
            changed = true;
            stateChanged = true;
            instance.follow(loaded, round.now());
        }
    }

    void wake() {
        instance.wake(round.now());
        changed = true;
    }

    void markChanged() {
        changed = true;
    }

    void setBack(String reason) {
        instance.setBack(reason, round.now());
        changed = true;
    }

    /** Stops the instance for a cause that lies with the engine or its storage. */
    void fault(String type, String message) {
        instance.fault(WorkflowError.of(type, message));
        record("faulted", null, null, type + ": " + message);
    }

    void begin(Map<String, @Nullable Object> input) {
        execution = Execution.start(deployed().definition(), input, instance.identity());
        stateChanged = true;
        record("started", null, instance.identity().startedBy(), null);
    }

    /** Null if the state cannot be read, which faults an instance that was going to run. */
    @Nullable
    Execution execution() {
        if (execution == null) {
            try {
                execution = services.states.load(instance);
            } catch (BadValue | BadDefinition unreadable) {
                if (instance.status().isActive()) {
                    fault("engine.state", "The saved state cannot be read: " + unreadable.getMessage());
                }
            }
        }
        return execution;
    }

    /** Writes all but the instance's row and history. Yields whether those need saving. */
    boolean settle() {
        if (!changed) {
            return false;
        }
        boolean ended = instance.status().isEnded();
        Duration retain = ended ? retain() : null;
        boolean kept = instance.revision() > 0 || !Duration.ZERO.equals(retain);
        if (stateChanged && kept && execution != null) {
            services.states.save(instance, execution);
        }
        inbox.storeOffered();
        if (instance.unread() != 0 && (ended || host.closedSubscription() || instance.hasNotices())) {
            services.correlations.passOnUnwanted(round, instance);
        }
        if (ended) {
            instance.markEnded(round.now(), retain);
            if (instance.unread() != 0) {
                services.undelivered.emptyInbox(instance);
            }
            if (instance.isAwaited()) {
                services.children.answerParents(round, view());
            }
        } else {
            host.startLeasedWorkAfterCommit();
        }
        return kept;
    }

    private void run(Pace pace) {
        round.countRun();
        host.beginSlice(pace);
        apply((loaded, host) -> loaded.run(host, pace));
        mustCommit = instance.status() == Status.RUNNING;
    }

    Deployed deployed() {
        if (deployed == null || deployed.version() != instance.version()) {
            deployed = services.definitions.version(instance.workflow(), instance.version());
        }
        return deployed;
    }

    private @Nullable Duration retain() {
        try {
            return deployed().definition().retain();
        } catch (BadDefinition unreadable) {
            return null;
        }
    }
}
