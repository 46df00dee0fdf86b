package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The database, or a connection to it, is killed, and back before the nodes need have noticed. */
class DatabaseRestartIT extends FarmTest {
    private static final int CALLERS = 16;

    @Test
    void noCallMeetsAConnectionThatDiedInThePool() throws SQLException {
        fillThePools();

        restart();

        together(CALLERS, n -> alternating(n).get("/api/dead-letters").expect(200));
    }

    @Test
    void aReadThatTheDatabaseDiesUnderIsToldToComeBack() {
        String id = startScribe();
        var paths = List.of(
                "/api/instances/" + id,
                "/api/instances/" + id + "/history",
                "/api/instances?workflow=" + name,
                "/api/workflows",
                "/api/workflows/" + name,
                "/api/tasks",
                "/api/dead-letters",
                "/api/nodes");
        var answered = new AtomicInteger();
        var over = new AtomicBoolean();
        var readers = meanwhile(() -> together(CALLERS, n -> {
            var failures = new ArrayList<Answer>();
            while (!over.get()) {
                Answer answer = alternating(n).get(paths.get(n / 2));
                answered.incrementAndGet();
                if (answer.status() != 200) {
                    failures.add(answer);
                }
            }
            return failures;
        }));

        try {
            eventually(() -> assertThat(answered).hasValueGreaterThan(4 * CALLERS));
            restart();
        } finally {
            over.set(true);
        }

        assertThat(readers.join().stream().flatMap(List::stream))
                .isNotEmpty()
                .allSatisfy(failure ->
                        assertThat(failure.expect(503).header("Retry-After")).isEqualTo("1"));
    }

    @Test
    void aLostConnectionDoesNotPassForAMissingRow() throws SQLException {
        deploy("steps: [{task: Approve}]");
        String instance = pessimistic.start(name).id();
        String task = pessimistic.get("/api/tasks?instance=" + instance).text("items.0.id");

        try (var blocker = db.connect();
                var statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("lock table lockstep.task");
            var answer = meanwhile(() -> pessimistic.get("/api/tasks/" + task));
            eventually(() -> {
                db.execute("select pg_terminate_backend(pid) from pg_locks"
                        + " where not granted and relation = 'lockstep.task'::regclass");
                assertThat(answer).isDone();
            });

            answer.join().expect(503);
        }
    }

    private void restart() {
        farm.postgres().kill();
        farm.postgres().start();
    }

    private void fillThePools() throws SQLException {
        CompletableFuture<List<Answer>> calls;
        try (var blocker = db.connect();
                var statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("lock table lockstep.dead_letter");
            calls = meanwhile(() -> together(CALLERS, n -> alternating(n).get("/api/dead-letters")));
            eventually(() -> assertThat(db.count("pg_locks where not granted")).isGreaterThanOrEqualTo(CALLERS));
        }
        calls.join().forEach(answer -> answer.expect(200));
    }
}
