package dev.lockstep.runtime.turns;

import com.google.common.collect.Iterables;
import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.runtime.data.PendingRows;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.Journal;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.messages.Mail;
import dev.lockstep.runtime.messaging.Outgoing;
import dev.lockstep.runtime.storage.Preamble;
import dev.lockstep.runtime.storage.StorageFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Turn}s that share one container transaction: often one, and many in a sweep.
 *
 * <p>An event gets a turn by locking or creating its instance, does to it what it came to do, and lets it run. When all
 * events are through, the round saves every instance that changed, then sends the JMS messages, and the container
 * commits. Instances that the round has not locked are reached by leaving a {@link Notice}.
 */
public final class Round {
    private static final long FULL_NANOS = Duration.ofMillis(50).toNanos();

    /** A round that is full with fewer turns run has saved little, and has made its members wait for each other. */
    private static final int WORTH_SHARING = 8;

    final PendingRows pendingRows = new PendingRows();
    final Services services;
    final Terms terms;

    private final Preamble preamble = new Preamble();
    private final long begun = System.nanoTime();
    private final Map<InstanceId, Turn> turns = new LinkedHashMap<>();
    private final List<Outgoing> outbox = new ArrayList<>();
    private final List<Runnable> afterCommit = new ArrayList<>();
    private final List<Runnable> afterSave = new ArrayList<>();
    private boolean leftNotices;
    private boolean enlisted;
    private int runs;

    /** The instance that was read without its lock, and its revision then. A caller's event needs only one. */
    private @Nullable InstanceId unlocked;

    private long unlockedRevision;

    Round(Services services, Terms terms) {
        this.services = services;
        this.terms = terms;
    }

    public Terms terms() {
        return terms;
    }

    public PendingRows pendingRows() {
        return pendingRows;
    }

    public Instant now() {
        return services.clock.now();
    }

    /** Whether the round has held its locks for so long that it should take on no more. */
    public boolean isFull() {
        return System.nanoTime() - begun > FULL_NANOS;
    }

    /** Whether its members would be better off alone. */
    public boolean isSlow() {
        return isFull() && runs < WORTH_SHARING;
    }

    /** Makes a shared round fail soon when one member meets a lock, so that the others can go on alone. */
    public void giveWayToLocks() {
        services.connections.giveWayToLocks(preamble);
    }

    /** For a query that may be the round's first. */
    public Preamble preamble() {
        return preamble;
    }

    /** The first turn of an instance that is not stored yet. */
    public Turn create(Instance instance, Map<String, @Nullable Object> input) {
        Turn turn = new Turn(this, instance);
        turns.put(instance.id(), turn);
        turn.begin(input);
        return turn;
    }

    /** Waits for the instance up to the lock wait. Under optimistic locking it is only read, and locked at the save. */
    public Turn lock(InstanceId id) {
        Instance read = isOptimistic() && turns.isEmpty() ? services.instances.read(id) : null;
        // One that is running goes from turn to turn with no gap, so without the lock the caller would always lose.
        if (read != null && read.status() != Status.RUNNING) {
            unlocked = id;
            unlockedRevision = read.revision();
            return enter(read);
        }
        return lock(id, services.settings.lockWait());
    }

    public Turn lock(InstanceId id, Duration wait) {
        Turn turn = tryLock(id);
        if (turn == null) {
            try {
                turn = enterAny(services.instances.lock(id, wait));
            } catch (StorageFailure failure) {
                throw Failures.isLockTimeout(failure) ? Refusal.busy(id) : failure;
            }
        }
        if (turn == null) {
            throw Refusal.noInstance(id.toString());
        }
        return turn;
    }

    /** Null if the instance does not exist, or another transaction holds it, or this round takes no locks. */
    public @Nullable Turn tryLock(InstanceId id) {
        Turn turn = turns.get(id);
        return turn != null || !takesLocks() ? turn : enterAny(services.instances.tryLock(id));
    }

    public @Nullable Turn tryLock(Address.Key key) {
        return enterAny(Iterables.getFirst(tryLockAll(List.of(key)), null));
    }

    /** The turns of those instances that no other transaction holds. */
    public List<Turn> claim(Collection<InstanceId> ids) {
        return services.instances.tryLock(ids, preamble).stream()
                .map(this::enter)
                .toList();
    }

    /** Likewise by their keys, leaving out those that have a turn in this round already. */
    public Map<Address.Key, Turn> claimByKey(List<Address.Key> keys) {
        Map<Address.Key, Turn> claimed = new HashMap<>();
        for (Instance instance : tryLockAll(keys)) {
            if (!turns.containsKey(instance.id())) {
                claimed.put(
                        new Address.Key(instance.workflow(), Objects.requireNonNull(instance.key())), enter(instance));
            }
        }
        return claimed;
    }

    /** The instance as this round sees it, without locking it. */
    public @Nullable Instance peek(InstanceId id) {
        Turn turn = turns.get(id);
        return turn != null ? turn.instance() : services.instances.read(id);
    }

    public void leave(InstanceId id, Notice notice) {
        services.notices.leave(id, notice);
        leftNotices = true;
    }

    /** Puts a message in the inbox of an instance whose lock is not held. */
    public void post(InstanceId id, Mail mail, Notice notice) {
        services.messages.store(id, mail);
        leave(id, notice);
    }

    /** Sent at the round's end, so that the databases have joined the transaction before the broker does. */
    public void send(Outgoing message) {
        outbox.add(message);
    }

    /** Runs an action when the databases have all of the round's work, before its messages are sent. */
    public void afterSave(Runnable action) {
        afterSave.add(action);
    }

    /** The action must be quick, and touch no resource. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /**
     * Tells this node what the commit has set off.
     *
     * @param claimed instances that the caller carries on itself
     */
    public void announce(Set<InstanceId> claimed) {
        afterCommit.forEach(Runnable::run);
        for (Turn turn : turns.values()) {
            services.activity.count(turn.journal);
            Status status = turn.instance().status();
            if (status.isEnded() || status == Status.FAULTED) {
                services.endings.announce(turn.id());
            } else if (!claimed.contains(turn.id())) {
                services.dispatcher.expect(turn.instance());
            }
        }
        if (leftNotices) {
            services.dispatcher.ring();
        }
    }

    /** Clears up after an instance that was purged just as something was left for it. */
    void forgetIfGone(InstanceId id) {
        if (peek(id) == null && !services.notices.take(id).isEmpty()) {
            services.undelivered.emptyInboxOfPurged(id);
            services.children.answerParentsOfPurged(this, id);
        }
    }

    void enlistDatabase() {
        if (!enlisted) {
            services.database.enlist();
            enlisted = true;
        }
    }

    /** Before a step touches a database, and not sooner: a round that touches none commits without one. */
    void sendPreamble() {
        preamble.send(services.database);
    }

    void countRun() {
        runs++;
    }

    boolean isShared() {
        return turns.size() > 1;
    }

    /** After a rollback: whether the round read an instance without its lock, and another turn has changed that since. */
    boolean wasOvertaken() {
        if (unlocked == null) {
            return false;
        }
        try {
            Instance now = services.instances.read(unlocked);
            return now == null || now.revision() != unlockedRevision;
        } catch (StorageFailure unreachable) {
            return false;
        }
    }

    /**
     * Locks the instance that was only read, or gives the round up. It does not wait for the row, whose holder may be
     * waiting for a notice, a message or a task that this round has taken.
     */
    void confirmReading() {
        if (unlocked != null && !services.instances.tryLockAt(unlocked, unlockedRevision)) {
            throw new Stale();
        }
        unlocked = null;
    }

    void finish() {
        // Also if nothing changed, since the answer rests on what was read.
        confirmReading();
        services.tables.write(pendingRows);
        List<Journal> changes = new ArrayList<>();
        for (Turn turn : turns.values()) {
            if (turn.settle()) {
                changes.add(turn.journal);
            }
        }
        if (!services.writer.save(changes, terms.id())) {
            throw new Stale();
        }
        afterSave.forEach(Runnable::run);
        services.sender.send(outbox);
    }

    private List<Instance> tryLockAll(List<Address.Key> keys) {
        return takesLocks() && !isOptimistic() ? services.instances.tryLockAll(keys, preamble) : List.of();
    }

    private boolean isOptimistic() {
        return terms.isCallers() && services.settings.isOptimistic();
    }

    private boolean takesLocks() {
        return terms.mode() != Terms.Mode.RECORD;
    }

    private @Nullable Turn enterAny(@Nullable Instance instance) {
        return instance == null ? null : enter(instance);
    }

    private Turn enter(Instance instance) {
        InstanceId id = instance.id();
        Turn turn = turns.get(id);
        if (turn == null) {
            if (terms.inDoubt() && services.history.shows(id, terms.id())) {
                throw new AlreadyDone(id);
            }
            turn = new Turn(this, instance);
            turns.put(id, turn);
            if (instance.hasNotices()) {
                new Orders(turn).obeyAll(services.notices.take(id));
            }
        }
        return turn;
    }
}
