package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One instance in memory. It is not thread-safe, and after any exception from {@link #run} it must be thrown away.
 *
 * <p>One {@link #run} is one transaction of its host. A host first tries {@link Pace#FREE}. When that is rolled back it
 * loads the state again and goes on carefully: {@link Pace#APPROACH}, then {@link Pace#LONE} for as long as there is a
 * {@link #next} unit, committing after each. Only when a lone run is rolled back does it {@link #deliver} the error.
 */
public final class Execution {

    private State state;
    private final PartStore parts;

    private Execution(State state, PartStore parts) {
        this.state = state;
        this.parts = parts;
    }

    /** Evaluates nothing yet. */
    public static Execution start(Definition definition, Map<String, @Nullable Object> admittedInput, Identity who) {
        State state = new State(definition, Execution::noVersion, who);
        Values.map(admittedInput).forEach((name, value) -> {
            state.root.declare(name, value);
            state.weight.add(value);
        });
        state.agenda.push(state.root);
        return new Execution(state, new PartStore());
    }

    /**
     * Loads an instance that has never been migrated.
     *
     * @throws BadValue when the state cannot be read
     */
    public static Execution load(Definition definition, byte[] state, SavedState.Parts parts, Identity who) {
        return load(definition, state, parts, who, Execution::noVersion);
    }

    /**
     * Loads any instance.
     *
     * @param versions gives the older versions whose undos a migrated instance still holds
     */
    public static Execution load(
            Definition definition,
            byte[] state,
            SavedState.Parts parts,
            Identity who,
            IntFunction<Definition> versions) {
        State loaded = new State(definition, versions, who);
        SlotReader in = new SlotReader(state, name -> PartStore.load(name, parts));
        new StateReader(in, loaded).read();
        PartStore store = new PartStore();
        store.holding(in.parts());
        store.largeValues().forEach(loaded.weight::known);
        return new Execution(loaded, store);
    }

    private static Definition noVersion(int version) {
        throw new BadValue("The instance needs version " + version + ", but was loaded without it.");
    }

    public SavedState save() {
        SlotWriter out = new SlotWriter(parts);
        new StateWriter(out, state).write();
        return parts.saved(out.toBytes(), out.parts());
    }

    /**
     * Goes on until the instance waits, faults or ends, or must commit.
     *
     * @throws Rollback when the turn cannot commit
     */
    public void run(Host host, Pace pace) {
        run(host, pace, null);
    }

    /** The same, and shows each step to the probe. Outside a unit, the turn then ends before each further step. */
    public void run(Host host, Pace pace, @Nullable Probe probe) {
        if (state.status.isActive()) {
            new Turn(new Run(state, host), pace, probe).take();
        }
    }

    /** The unit that the state stands exactly before, if any. */
    public @Nullable Unit next() {
        return state.next;
    }

    /** Raises, at {@link #next}, the error over which its lone run was rolled back; or terminates. */
    public void deliver(Rollback rollback, Host host) {
        new Intervention(state, host).deliver(rollback);
    }

    /** Faults where the instance stands, past every catch and retry. */
    public void fault(WorkflowError error, Host host) {
        new Intervention(state, host).fault(error);
    }

    /** Begins to cancel. A second one changes nothing. The host records who asked, and the reason. */
    public void cancel(@Nullable String reason, Host host) {
        new Intervention(state, host).cancel();
    }

    /**
     * Lets a faulted instance go on.
     *
     * @throws BadValue for an unknown variable, or a step that cannot be skipped; nothing is changed then
     */
    public void retry(Map<String, @Nullable Object> set, boolean skip, Host host) {
        new Intervention(state, host).retry(set, skip);
    }

    /**
     * Moves the instance to another version.
     *
     * @throws CannotMigrate with nothing changed
     */
    public void migrate(Definition to, IntFunction<Definition> versions, int fromVersion, Host host) {
        if (state.status.isEnded()) {
            throw new CannotMigrate(List.of("The instance has ended."));
        }
        // The move is made on a copy, and the host hears of it only when all of it has worked.
        State moved = copy(state, versions);
        List<Runnable> news = new Migration(moved, to, fromVersion, host).make();
        // Reading it back gives the waits their steps' new names.
        state = copy(moved, versions);
        news.forEach(Runnable::run);
    }

    private State copy(State original, IntFunction<Definition> versions) {
        SlotWriter out = new SlotWriter(parts);
        new StateWriter(out, original).write();
        Map<String, Part> written = new HashMap<>();
        out.parts().forEach(part -> written.put(part.name, part));
        State copy = new State(original.definition, versions, original.who);
        new StateReader(new SlotReader(out.toBytes(), name -> Objects.requireNonNull(written.get(name))), copy).read();
        return copy;
    }

    /** {@link Status#RUNNING} means that there is more to do now: commit, and run again. */
    public Status status() {
        return state.status;
    }

    /** When the earliest timer falls due. A faulted instance keeps its timers, but has no use for waking. */
    public @Nullable Instant dueAt() {
        Wait.Timer timer = state.waits.earliestTimer();
        return timer == null || !state.status.isActive() ? null : timer.until();
    }

    /** Oldest first. */
    public List<Wait> waits() {
        return state.waits.list();
    }

    /** Whether a message of this name, or this answer, is waited for. */
    public boolean awaits(String messageName) {
        return state.waits.awaits(messageName);
    }

    /** That of the step which has faulted, is next or has waited longest; after the end, the root's. */
    public Scope scope(Host host) {
        Frame frame = state.agenda.top();
        if (frame == null) {
            List<Wait> waits = waits();
            frame = waits.isEmpty()
                    ? state.root
                    : state.waits.waiter(waits.get(0).id()).frame();
        }
        return new Scope(new Run(state, host), frame);
    }

    /** Those of the root scope. */
    public Map<String, @Nullable Object> variables() {
        Map<String, @Nullable Object> variables = state.root.variables;
        return variables == null ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(variables));
    }

    public @Nullable Map<String, @Nullable Object> output() {
        return state.status == Status.COMPLETED ? Values.asMap(state.root.data, "The output") : null;
    }

    /** Why it is faulted, or else the error over which it was cancelled. */
    public @Nullable WorkflowError error() {
        return state.fault != null ? state.fault : state.cause;
    }

    public Map<String, String> labels() {
        return state.labels;
    }

    /** The id or path of each innermost live step, once; only the one that failed when it is faulted. */
    public List<String> liveSteps() {
        Frame top = state.agenda.top();
        if (state.status == Status.FAULTED && top != null) {
            return List.of(top.label());
        }
        return state.root.tree().stream()
                .filter(frame -> frame.first == null && frame.parent != null)
                .map(Frame::label)
                .distinct()
                .toList();
    }
}
