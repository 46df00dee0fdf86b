package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Host;
import dev.lockstep.core.interpreter.Interest;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.Scope;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.turns.CallSite;
import dev.lockstep.runtime.turns.Effects;
import dev.lockstep.runtime.turns.Round;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The world as one {@link Pass} sees it: the server's own effects, the run's clock, and the author's answers. */
final class DebugHost implements Host {
    private final Journey journey;
    private final Services services;
    private final DebugRun run;
    private final Tape tape;
    private final Neighbours neighbours;

    /** Null in a live run. */
    private final @Nullable Rehearsal rehearsal;

    private Instant now;
    private Instant deadline;
    private @Nullable Round round;
    private @Nullable Message answer;
    private String step = "vars";
    private boolean inUnit;
    private boolean concealed;
    private boolean mayHaveWritten;

    DebugHost(Journey journey) {
        this.journey = journey;
        services = journey.services;
        run = journey.run();
        tape = journey.tape;
        neighbours = new Neighbours(services, journey.deployed, run);
        rehearsal = run.setup().live() ? null : new Rehearsal(services.connections);
        now = run.progress().checkpoint().now();
        deadline = journey.deadline;
    }

    void workIn(Round open) {
        round = open;
    }

    void comeTo(Scope scope) {
        step = scope.label();
        concealed = scope.enclosure() == Step.Enclosure.NO_PERSIST;
    }

    String step() {
        return step;
    }

    void begin(Unit unit) {
        Duration timeout = Rollbacks.timeout(unit);
        boolean sooner = timeout.compareTo(Duration.between(Instant.now(), journey.deadline)) < 0;
        deadline = sooner ? Instant.now().plus(timeout) : journey.deadline;
        inUnit = true;
        if (rehearsal != null) {
            rehearsal.beginUnit();
        }
    }

    void checkAsCommitWould() {
        Objects.requireNonNull(rehearsal).checkUnit(site());
    }

    void end() {
        deadline = journey.deadline;
        inUnit = false;
    }

    boolean isOverdue() {
        return !Instant.now().isBefore(deadline);
    }

    void moveClockTo(Instant time) {
        now = time.isAfter(now) ? time : now;
    }

    void offer(Message message) {
        answer = message;
    }

    @Override
    public Instant now() {
        return now;
    }

    @Override
    public Pulse pulse() {
        return isOverdue() ? Pulse.OVERDUE : Pulse.STEADY;
    }

    @Override
    public void record(String type, @Nullable String at, @Nullable String message) {
        if (!type.equals("step") && tape.isSpent()) {
            journey.trace.add(type, at, message, null, inUnit);
        }
    }

    @Override
    public @Nullable Message oldest(Interest interest) {
        return answer;
    }

    @Override
    public void take(Message message) {
        answer = null;
    }

    /** Nothing outside the run knows of its waits. */
    @Override
    public void open(Wait wait) {}

    @Override
    public void close(Wait wait) {}

    @Override
    public void cancelChild(Wait.Child child) {
        record("cancel", child.step(), "The child '" + child.workflow() + "' is asked to cancel. Answer for its end.");
    }

    /** The author answers for a bean that is not deployed yet, where the step can wait. */
    @Override
    public boolean joins(String bean, boolean insideTransaction) {
        return (insideTransaction || services.beans.names().contains(bean))
                && services.beans.joins(bean, insideTransaction);
    }

    @Override
    public @Nullable Object call(Effect.Call call) {
        beforeWriting(null);
        services.datasources.names().forEach(this::beforeWriting);
        if (rehearsal == null && !tape.isSpent()) {
            journey.noteRepeat(call.bean());
        }
        Supplier<@Nullable Object> bean = () -> Effects.call(round(), journey.deployed, call, site());
        Object result = rehearsal == null ? bean.get() : InnerTransactions.forbiddenDuring(bean);
        return done("call", call.bean(), Document.of("with", call.with()), result);
    }

    @Override
    public Map<String, @Nullable Object> sql(Effect.Sql sql) {
        beforeWriting(sql.datasource());
        Map<String, @Nullable Object> result = services.sql.run(sql, site());
        done("sql", sql.statement(), Document.of("datasource", sql.datasource()).and("values", sql.values()), result);
        return result;
    }

    @Override
    public @Nullable Object table(Effect.Table effect) {
        Tape.Entry earlier = tape.peek(Tape.Kind.RESULT);
        Document write = Details.of(effect);
        if (write != null) {
            beforeWriting(effect.datasource());
        }
        Object result;
        if (effect.operation() instanceof TableOperation.Create) {
            Object row = earlier == null ? null : earlier.value();
            result = services.tables.createAgain(effect, row == null ? Map.of() : Values.asMap(row, "A row"), site());
        } else if (earlier != null && rehearsal != null && !mayHaveWritten && !concealed) {
            // Others may change the row while the author thinks, and that must not change what was read long ago.
            // After a write it cannot be done: the rows may hold keys that are drawn anew in each pass.
            result = earlier.value();
        } else {
            result = services.tables.run(effect, site());
        }
        return done(effect.operation().verb(), effect.table(), write, result);
    }

    @Override
    public void send(Effect.Send send) {
        neighbours.send(round(), send);
        done(
                send.replyWait() == null ? "send" : "request",
                send.queue(),
                Document.of("body", send.text()).and("properties", send.properties()),
                null);
    }

    @Override
    public void signal(Effect.Signal signal) {
        neighbours.signal(round(), signal);
        done("signal", signal.name(), Details.of(signal), null);
    }

    @Override
    public String run(Effect.Run child) {
        Tape.Entry earlier = tape.peek(Tape.Kind.RESULT);
        InstanceId id = earlier != null && earlier.value() instanceof String shown
                ? InstanceId.parse(shown)
                : InstanceId.next();
        String started = neighbours.start(round(), child, id).toString();
        String type = child.childWait() == null ? "run" : "child";
        done(type, child.workflow(), Document.of("with", child.input()).and("key", child.key()), started);
        return started;
    }

    private void beforeWriting(@Nullable String datasource) {
        mayHaveWritten = true;
        if (rehearsal != null) {
            rehearsal.enter(datasource, site());
        }
    }

    /** Shows an effect the first time, and later notes whether it still yields the same. */
    private @Nullable Object done(String type, String subject, @Nullable Document detail, @Nullable Object result) {
        if (tape.isSpent() && detail != null && !concealed) {
            journey.trace.add(type, step, subject, result == null ? detail : detail.and("result", result), true);
        }
        Tape.Entry entry = new Tape.Entry(Tape.Kind.RESULT, type, concealed ? null : result);
        if (!Values.equal(tape.pass(entry).value(), entry.value())) {
            tape.amend(entry);
            journey.noteChange(step);
        }
        return result;
    }

    private Round round() {
        return Objects.requireNonNull(round);
    }

    private CallSite site() {
        Unit terms = Objects.requireNonNull(round().terms().unit());
        return new CallSite(run.setup().workflow(), run.identity(), deadline, terms.isolation());
    }
}
