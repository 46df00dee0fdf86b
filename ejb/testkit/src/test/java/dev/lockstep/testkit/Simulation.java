package dev.lockstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.StepFailure;
import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The life of one random workflow under random events. The same seed gives the same workflow and the same events. */
final class Simulation {
    private static final int EVENTS = 25;
    private static final int ROUNDS_TO_END = 2000;

    /** Entries for a loop's rounds are thinned out turn by turn, and only some runs are migrated. */
    private static final Set<String> INCIDENTAL = Set.of("step", "error", "retrying", "migrated");

    final TestEngine engine = new TestEngine();
    private final RandomWorkflow workflow;
    private final Random events;
    private TestInstance instance;
    private int replied;

    Simulation(long seed) {
        workflow = new RandomWorkflow(seed);
        events = new Random(~seed);
        engine.bean("work", Simulation::work)
                .nonTransactionalBean("outside", call -> {
                    call.takes(Duration.ofSeconds(2));
                    return work(call);
                })
                .endpoint("remote", call -> {
                    call.takes(Duration.ofSeconds(call.body().equals(0L) ? 10 : 1));
                    return Response.of(call.body().equals(1L) ? 500 : 200);
                })
                .deploy(RandomWorkflow.CHILD);
    }

    private static Object work(BeanCall call) {
        if (call.attempt() <= (Long) call.with("failures")) {
            throw new StepFailure("red", "It failed on purpose.");
        }
        return call.with("label");
    }

    /** Lets the engine come to rest after each event, where {@code atRest} may do something that should not matter. */
    Simulation live(Consumer<Simulation> atRest) {
        instance = engine.start(workflow.source(0));
        for (int i = 0; i < EVENTS; i++) {
            checkAtRest();
            atRest.accept(this);
            if (events.nextInt(8) == 0) {
                downtime();
            } else {
                event();
            }
        }
        return finish();
    }

    /** Lets events in between any two turns, while the instance is in the middle of things. */
    Simulation liveInterrupted() {
        engine.stop();
        instance = engine.start(workflow.source(0));
        for (int i = 0; i < EVENTS * 3; i++) {
            for (int turns = events.nextInt(6); turns > 0; turns--) {
                engine.world.agenda.step();
            }
            event();
        }
        engine.restart();
        return finish();
    }

    void migrateToNextEdition() {
        if (!instance.status().isEnded()) {
            instance.migrate(engine.deploy(workflow.source(instance.version())).version());
        }
    }

    /** Everything that could be seen from outside. */
    List<String> outcome() {
        List<String> seen = new ArrayList<>();
        for (TestInstance each : engine.instances()) {
            each.history().stream()
                    .filter(entry -> !INCIDENTAL.contains(entry.type()))
                    .forEach(entry -> seen.add(entry.toString()));
            seen.add(each.status() + " " + HexFormat.of().formatHex(Values.fingerprint(each.variables())));
        }
        Stream.of(
                        engine.calls("work"),
                        engine.calls("outside"),
                        engine.requests("remote"),
                        engine.sent("out"),
                        engine.sent("jobs"))
                .flatMap(List::stream)
                .forEach(call -> seen.add(
                        call.at() + " " + call + (call instanceof BeanCall bean ? " " + bean.idempotencyKey() : "")));
        engine.deadLetters().forEach(letter -> seen.add(letter.toString()));
        return seen;
    }

    private void downtime() {
        engine.stop();
        for (int i = 0; i < 3; i++) {
            engine.advance(Duration.ofSeconds(events.nextInt(3)));
            engine.correlate(message(), "k", i);
            String message = message();
            unlessRefused(() -> instance.send(message, "late"));
        }
        engine.restart();
    }

    private void event() {
        int kind = events.nextInt(100);
        int number = events.nextInt(4);
        String message = message();
        unlessRefused(() -> {
            if (kind < 30) {
                engine.advance(Duration.ofSeconds(number));
            } else if (kind < 50) {
                instance.send(message, number);
            } else if (kind < 58) {
                engine.correlate(message, "k", number);
            } else if (kind < 68) {
                answerPeopleAndRequests();
            } else if (kind < 80) {
                instance.skip();
            } else if (kind < 85) {
                retry(number);
            } else if (kind < 88) {
                instance.suspend();
            } else if (kind < 96) {
                instance.resume();
            } else {
                instance.cancel();
            }
        });
    }

    /** Gives the instance whatever it could be waiting for, until it ends. */
    private Simulation finish() {
        for (int round = 0; round < ROUNDS_TO_END && !instance.status().isEnded(); round++) {
            checkAtRest();
            unlessRefused(instance::resume);
            unlessRefused(instance::skip);
            for (Wait wait : instance.waits()) {
                if (wait instanceof Wait.Receive receive) {
                    unlessRefused(() -> instance.send(receive.name()));
                }
            }
            answerPeopleAndRequests();
            engine.advance(Duration.ofSeconds(5));
        }
        engine.advance(Duration.ofDays(2));
        checkAtRest();
        for (TestInstance each : engine.instances()) {
            assertThat(each.status().isEnded()).as("ended: %s", each).isTrue();
        }
        checkCleanUp();
        return this;
    }

    private void retry(int n) {
        // An undo runs on a copy of only those variables that it uses.
        boolean onCopy =
                instance.liveSteps().stream().anyMatch(step -> step.contains(".undo") || step.contains(".confirm"));
        instance.retry(onCopy ? Map.of() : Map.of("n", n));
    }

    private void answerPeopleAndRequests() {
        engine.tasks().forEach(task -> unlessRefused(() -> task.complete("ann")));
        List<SentMessage> requests = engine.sent("jobs");
        while (replied < requests.size()) {
            requests.get(replied++).reply("done");
        }
    }

    /** No instance sleeps through what it waits for, or waits for what nobody knows about. */
    private void checkAtRest() {
        for (Row row : engine.world.instances.all()) {
            Execution stored = engine.world.turns.load(row);
            if (row.status().isEnded()) {
                assertThat(row.waits).as("waits of ended %s", row).isEmpty();
                continue;
            }
            assertThat(row.waits.keySet())
                    .as("waits that the host knows of")
                    .containsExactlyInAnyOrderElementsOf(stored.waits().stream()
                            .filter(Simulation::needsHost)
                            .map(Wait::id)
                            .toList());
            if (row.status().isActive()) {
                assertThat(row.status()).isEqualTo(Status.WAITING);
                assertThat(stored.waits()).as("waits of %s", row).isNotEmpty();
                assertThat(row.inbox.values()).noneMatch(message -> stored.awaits(message.name()));
                assertThat(stored.waits())
                        .filteredOn(Wait.Timer.class::isInstance)
                        .allSatisfy(wait -> assertThat(stored.dueAt())
                                .isAfter(engine.now())
                                .isBeforeOrEqualTo(((Wait.Timer) wait).until()));
            }
        }
    }

    private static boolean needsHost(Wait wait) {
        return !(wait instanceof Wait.Timer || (wait instanceof Wait.Receive receive && receive.correlation() == null));
    }

    private void checkCleanUp() {
        List<String> logs = instance.logs();
        assertThat(logs.stream().filter(log -> log.startsWith("once "))).doesNotHaveDuplicates();
        if (instance.status() == Status.TERMINATED) {
            return;
        }
        checkEachIsFollowed(logs, "enter", "once finally");
        // A skipped step is passed, but has nothing to undo.
        if (instance.history().stream().noneMatch(entry -> entry.type().equals("skipped"))) {
            checkEachIsFollowed(logs, "confirmable", "once settle");
            if (instance.status() == Status.CANCELLED) {
                checkEachIsFollowed(logs, "undoable", "once settle");
            }
        }
    }

    private static void checkEachIsFollowed(List<String> logs, String debt, String payment) {
        assertThat(logs.stream().filter(log -> log.startsWith(debt)).map(log -> log.replace(debt, payment)))
                .isSubsetOf(logs);
    }

    private String message() {
        return RandomWorkflow.MESSAGES.get(events.nextInt(RandomWorkflow.MESSAGES.size()));
    }

    /** Events are drawn blindly, so many do not fit the instance's status. */
    private static void unlessRefused(Runnable action) {
        try {
            action.run();
        } catch (Refused expected) {
            // Being refused is an outcome like any other.
        }
    }
}
