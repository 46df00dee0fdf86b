package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Host;
import dev.lockstep.core.interpreter.Interest;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.Rollback;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The world as one turn sees it. */
final class TurnHost implements Host {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

    /** Steps take no virtual time, so their number stands in for it. */
    private static final int STEPS_UNTIL_YIELD = 50_000;

    private static final int STEPS_UNTIL_OVERDUE = 5_000_000;

    private final World world;
    private final Row row;
    private final Duration timeout;
    private final String timeoutError;
    private Duration timeTaken = Duration.ZERO;
    private int steps;

    /** {@code lone} is the unit that has this turn to itself, if one has. */
    TurnHost(World world, Row row, @Nullable Unit lone) {
        this.world = world;
        this.row = row;
        this.timeout = Objects.requireNonNullElse(lone == null ? null : lone.timeout(), DEFAULT_TIMEOUT);
        this.timeoutError = lone == null ? "timeout" : lone.timeoutError();
    }

    Duration timeTaken() {
        return timeTaken;
    }

    @Override
    public Instant now() {
        return world.agenda.now().plus(timeTaken);
    }

    @Override
    public Pulse pulse() {
        world.agenda.countStep(row);
        if (++steps > STEPS_UNTIL_OVERDUE) {
            return Pulse.OVERDUE;
        }
        return steps > STEPS_UNTIL_YIELD || world.turns.hurried.getAsBoolean() ? Pulse.YIELD : Pulse.STEADY;
    }

    @Override
    public void record(String type, @Nullable String step, @Nullable String message) {
        world.journal.append(row.history, new HistoryEntry(now(), type, step, message));
    }

    @Override
    public @Nullable Message oldest(Interest interest) {
        Message oldest = row.inbox.values().stream()
                .filter(message -> interest.names().contains(message.name()))
                .findFirst()
                .orElse(null);
        Message correlated = world.correlations.oldestFor(row, interest.correlated());
        return oldest == null || (correlated != null && correlated.id() < oldest.id()) ? correlated : oldest;
    }

    @Override
    public void take(Message message) {
        if (message.correlation() == null) {
            world.journal.remove(row.inbox, message.id());
        } else {
            world.correlations.take(message);
        }
    }

    @Override
    public void open(Wait wait) {
        world.journal.put(row.waits, wait.id(), wait);
        if (wait instanceof Wait.Receive receive) {
            world.correlations.subscribe(row, receive);
        } else if (wait instanceof Wait.Task task) {
            world.tasks.offer(row, task);
        } else if (wait instanceof Wait.Call || wait instanceof Wait.Http) {
            world.outside.begin(row, wait);
        }
    }

    @Override
    public void close(Wait closed) {
        Wait wait = world.journal.remove(row.waits, closed.id());
        if (wait == null) {
            throw new IllegalStateException("A wait was closed that is not open: " + closed);
        }
        world.post.dropAnswer(row, wait);
        if (wait instanceof Wait.Receive receive) {
            world.correlations.unsubscribe(row, receive);
        } else if (wait instanceof Wait.Child child) {
            world.children.cancel(row, child);
        }
    }

    @Override
    public void cancelChild(Wait.Child child) {
        world.children.cancel(row, child);
    }

    @Override
    public boolean joins(String bean, boolean insideTransaction) {
        return world.stubs.isTransactional(bean);
    }

    @Override
    public @Nullable Object call(Effect.Call effect) {
        BeanCall call = new BeanCall(row, now(), effect);
        return timed(call, () -> world.stubs.call(call));
    }

    @Override
    public Map<String, @Nullable Object> sql(Effect.Sql effect) {
        SqlCall call = new SqlCall(row, now(), effect);
        return Values.asMap(timed(call, () -> world.stubs.execute(call)), "The result");
    }

    @Override
    public @Nullable Object table(Effect.Table effect) {
        return world.tables.run(effect);
    }

    @Override
    public void send(Effect.Send effect) {
        SentMessage message = new SentMessage(world, row, now(), effect);
        world.stubs.note(message);
        if (effect.replyWait() != null) {
            world.agenda.at(now(), () -> world.stubs.serve(message));
        }
    }

    @Override
    public void signal(Effect.Signal signal) {
        try {
            world.post.deliver(signal.name(), signal.body(), signal.to());
        } catch (BadValue e) {
            throw StepError.harmless(WorkflowError.of("data.notFound", String.valueOf(e.getMessage())));
        } catch (Refused e) {
            world.bury(signal.name(), signal.body(), String.valueOf(e.getMessage()));
        }
    }

    @Override
    public String run(Effect.Run run) {
        return world.children.start(row, run);
    }

    /** Running out of time interrupts the call, whatever it would have answered. */
    private @Nullable Object timed(Call call, Supplier<@Nullable Object> work) {
        Object result;
        try {
            result = work.get();
        } catch (StepError e) {
            spend(call.time);
            throw e;
        }
        spend(call.time);
        return result;
    }

    private void spend(Duration time) {
        timeTaken = timeTaken.plus(time);
        if (timeTaken.compareTo(timeout) > 0) {
            timeTaken = timeout;
            throw new Rollback(
                    WorkflowError.of(timeoutError, "It took longer than " + Durations.format(timeout) + "."));
        }
    }
}
