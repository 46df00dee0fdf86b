package dev.lockstep.it.farm;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.Rest;
import dev.lockstep.it.harness.Server;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the stories on two nodes. Each has a name of its own, for its workflow and its table. */
abstract class FarmTest {
    private static final AtomicInteger NAMES = new AtomicInteger();

    enum Mode {
        PESSIMISTIC,
        OPTIMISTIC
    }

    final Farm farm = Farm.running();
    final Rest pessimistic = farm.pessimistic().rest();
    final Rest optimistic = farm.optimistic().rest();
    final Db db = farm.postgres().db();
    final String name = "story_" + NAMES.incrementAndGet();

    @BeforeEach
    void makeTable() {
        db.execute("create table " + name + " (seq serial primary key, what text)");
    }

    @AfterEach
    void invariantsHold() {
        farm.nodes().stream()
                .filter(Server::isRunning)
                .findFirst()
                .orElseThrow()
                .assertHealthy();
    }

    Rest node(Mode mode) {
        return mode == Mode.PESSIMISTIC ? pessimistic : optimistic;
    }

    Rest alternating(int n) {
        return n % 2 == 0 ? pessimistic : optimistic;
    }

    /** Takes a definition without its name, in which NAME is the story's. */
    void deploy(String definition) {
        pessimistic.deploy(("workflow: NAME\n" + definition).replace("NAME", name));
    }

    /** Starts an instance with the key {@code k} that writes a row for each message, and stops at its turnstile. */
    String startScribe() {
        deploy("""
                vars: {count: 0, note: null}
                steps:
                  - while: 'true'
                    steps:
                      - {receive: note, into: note}
                      - sql: insert into NAME (what) values (:what)
                        params: {what: '${note.what}'}
                      - if: note.turnstile > 0
                        then:
                          - sql: select 1 as passed from pg_advisory_xact_lock(:number)
                            params: {number: '${note.turnstile}'}
                      - set: {count: '${count + 1}'}""");
        return start(pessimistic, Map.of("key", "k")).expect(201).id();
    }

    Answer note(Rest node, String what) {
        return note(node, what, 0);
    }

    Answer note(Rest node, String what, int turnstile) {
        var body = Map.of("what", what, "turnstile", turnstile);
        return node.post("/api/messages", Map.of("workflow", name, "key", "k", "name", "note", "body", body));
    }

    /** Returns when the note's turn is under way, and stands at the turnstile. */
    CompletableFuture<Answer> heldNote(Rest node, String what, Turnstile turnstile) {
        var answer = meanwhile(() -> note(node, what, turnstile.number));
        turnstile.awaitTurn();
        return answer;
    }

    Answer start(Rest node, Object body) {
        return node.post("/api/workflows/" + name + "/instances", body);
    }

    List<Object> rows() {
        return db.column("select what from " + name + " order by seq");
    }

    long instances() {
        return db.count("lockstep.instance where workflow = ?", name);
    }

    static <T> CompletableFuture<T> meanwhile(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, work -> new Thread(work).start());
    }

    static <T> List<T> together(int count, IntFunction<T> call) {
        var calls = IntStream.range(0, count)
                .mapToObj(n -> meanwhile(() -> call.apply(n)))
                .toList();
        return calls.stream().map(CompletableFuture::join).toList();
    }
}
