package dev.lockstep.core.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A host that does nothing but listen, for tests of the interpreter's own contract. */
final class PlainHost implements Host {
    static final Identity WHO = new Identity("i1", null, "tester");

    final List<String> history = new ArrayList<>();
    final List<String> logs = new ArrayList<>();
    final List<String> effects = new ArrayList<>();
    final Deque<Message> inbox = new ArrayDeque<>();
    final Map<String, byte[]> parts = new HashMap<>();
    Instant now = Instant.parse("2030-01-01T00:00:00Z");
    Supplier<Pulse> pulse = () -> Pulse.STEADY;
    StepError failure;
    byte[] state;
    long bytesWritten;
    int partsRead;

    static Definition parse(String source) {
        return Definition.parse("workflow: w\n" + source, Surroundings.ANY);
    }

    static Execution start(Definition definition) {
        return Execution.start(definition, Map.of(), WHO);
    }

    void save(Execution execution) {
        SavedState saved = execution.save();
        state = saved.state();
        bytesWritten += state.length;
        saved.added().forEach((name, bytes) -> {
            assertThat(parts.put(name, bytes))
                    .as("a part that is stored already")
                    .isNull();
            bytesWritten += bytes.length;
        });
        saved.dropped().forEach(name -> assertThat(parts.remove(name)).isNotNull());
    }

    Execution load(Definition definition) {
        return Execution.load(
                definition,
                state,
                name -> {
                    partsRead++;
                    return parts.get(name);
                },
                WHO);
    }

    /** Runs turn after turn, through storage, until there is nothing to do. */
    Execution settle(Definition definition, Execution first) {
        Execution execution = first;
        do {
            execution.run(this, execution.next() != null && execution.next().needsOwnTurn() ? Pace.LONE : Pace.FREE);
            save(execution);
            execution = load(definition);
        } while (execution.status() == Status.RUNNING);
        return execution;
    }

    void post(String name, Object body) {
        inbox.add(new Message(0, name, null, Values.of(body), null, false, now));
    }

    @Override
    public Instant now() {
        return now;
    }

    @Override
    public Pulse pulse() {
        return pulse.get();
    }

    @Override
    public void record(String type, String step, String message) {
        history.add(type + " " + step);
        if (type.equals("log")) {
            logs.add(message);
        }
    }

    @Override
    public Message oldest(Interest interest) {
        return inbox.stream()
                .filter(message -> interest.names().contains(message.name()))
                .findFirst()
                .orElse(null);
    }

    @Override
    public void take(Message message) {
        inbox.remove(message);
    }

    @Override
    public void open(Wait wait) {
        effects.add("open " + wait.step());
    }

    @Override
    public void close(Wait wait) {
        effects.add("close " + wait.step());
    }

    @Override
    public void cancelChild(Wait.Child child) {
        effects.add("cancel " + child.instance());
    }

    @Override
    public boolean joins(String bean, boolean insideTransaction) {
        return !bean.equals("outside");
    }

    @Override
    public Object call(Effect.Call call) {
        act(call.bean());
        return call.with();
    }

    @Override
    public Map<String, Object> sql(Effect.Sql sql) {
        act(sql.statement());
        return Map.of("count", 0L, "rows", List.of());
    }

    @Override
    public Object table(Effect.Table table) {
        act(table.table());
        return null;
    }

    @Override
    public void send(Effect.Send send) {
        act(send.queue());
    }

    @Override
    public void signal(Effect.Signal signal) {
        act(signal.name());
    }

    @Override
    public String run(Effect.Run run) {
        act(run.workflow());
        return "child";
    }

    private void act(String what) {
        if (failure != null) {
            throw failure;
        }
        effects.add(what);
    }
}
