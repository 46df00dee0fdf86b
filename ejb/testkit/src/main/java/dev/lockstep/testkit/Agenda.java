package dev.lockstep.testkit;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The virtual clock, what is due when, and which instances have something to do now. */
final class Agenda {
    /** Steps and turns with no time passing, after which a workflow is taken to be in an endless loop. */
    private static final long PATIENCE = 20_000_000;

    private static final int STEPS_PER_TURN = 20;

    private record Alarm(Instant at, long order, Runnable action) {}

    private final Journal journal;
    private final Consumer<Row> turn;
    private final PriorityQueue<Alarm> alarms =
            new PriorityQueue<>(Comparator.comparing(Alarm::at).thenComparingLong(Alarm::order));
    private final Set<Row> runnable = new LinkedHashSet<>();
    private @Nullable Row interrupted;
    private Instant now;
    private long alarmsSet;
    private long work;
    private boolean stopped;
    private boolean settling;

    Agenda(Instant start, Journal journal, Consumer<Row> turn) {
        this.now = start;
        this.journal = journal;
        this.turn = turn;
    }

    Instant now() {
        return now;
    }

    /** Time that a transaction takes. Nothing else happens meanwhile. */
    void spend(Duration time) {
        now = now.plus(time);
    }

    void at(Instant time, Runnable action) {
        journal.afterCommit(() -> alarms.add(new Alarm(time, alarmsSet++, action)));
    }

    void wake(Row row) {
        journal.afterCommit(() -> runnable.add(row));
    }

    /** An instance that committed without waiting goes on first, so that where it commits changes no order of events. */
    void goOnWith(Row row) {
        if (interrupted != null) {
            runnable.add(interrupted);
        }
        interrupted = row;
    }

    void stop() {
        stopped = true;
    }

    void start() {
        stopped = false;
        settle();
    }

    void advanceTo(Instant time) {
        if (time.isBefore(now)) {
            throw new IllegalArgumentException("The clock cannot go back from " + now + " to " + time + ".");
        }
        settle();
        while (!stopped && !alarms.isEmpty() && !alarms.element().at.isAfter(time)) {
            now = alarms.element().at;
            settle();
        }
        now = time.isAfter(now) ? time : now;
    }

    /** Does everything that can be done without time passing. */
    void settle() {
        if (stopped || settling) {
            return;
        }
        settling = true;
        work = 0;
        try {
            while (step()) {
                work += STEPS_PER_TURN;
            }
        } finally {
            settling = false;
        }
    }

    /** Does one thing, if there is anything to do: an alarm that is due, or one turn of one instance. */
    boolean step() {
        if (interrupted == null && !alarms.isEmpty() && !alarms.element().at.isAfter(now)) {
            alarms.remove().action.run();
            return true;
        }
        if (interrupted == null && runnable.isEmpty()) {
            return false;
        }
        Row row = interrupted != null ? interrupted : runnable.iterator().next();
        interrupted = null;
        runnable.remove(row);
        countStep(row);
        turn.accept(row);
        return true;
    }

    void countStep(Row row) {
        if (++work > PATIENCE) {
            throw new AssertionError(row + " has run millions of steps without waiting or ending. Is a loop endless?");
        }
    }
}
