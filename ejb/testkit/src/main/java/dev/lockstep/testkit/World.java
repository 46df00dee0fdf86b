package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Address;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that the server keeps in its database and broker, by subject. */
final class World {
    /** Who starts instances and operates them, in a test. */
    static final String TESTER = "test";

    final Journal journal = new Journal();
    final Agenda agenda;
    final Workflows workflows = new Workflows(this);
    final Instances instances = new Instances(this);
    final Turns turns = new Turns(this);
    final Operator operator = new Operator(this);
    final Post post = new Post(this);
    final Correlations correlations = new Correlations(this);
    final Children children = new Children(this);
    final Tasks tasks = new Tasks(this);
    final Outside outside = new Outside(this);
    final Stubs stubs = new Stubs(this);
    final Tables tables = new Tables(this);
    final Schedules schedules = new Schedules(this);
    final List<DeadLetter> deadLetters = new ArrayList<>();

    World(Instant start) {
        agenda = new Agenda(start, journal, turns::take);
    }

    /** A message from the test. */
    void send(String name, @Nullable Object body, Address to) {
        post.deliver(name, Stubs.overTheWire(body), to);
        agenda.settle();
    }

    void record(Row row, String type, @Nullable String step, @Nullable String message) {
        journal.append(row.history, new HistoryEntry(agenda.now(), type, step, message));
    }

    void bury(String name, @Nullable Object body, String reason) {
        journal.append(deadLetters, new DeadLetter(agenda.now(), name, body, reason));
    }
}
