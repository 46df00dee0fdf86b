package dev.lockstep.it.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DataExamplesIT extends DataTest {

    @Test
    void anIssueStillOpenAtItsTimeGetsATaskAndAClosedOrDeletedOneDoesNot() throws IOException {
        assertThat(server.lockstep("sql", example("issue-escalation/schema.sql"))
                        .exit())
                .isZero();
        rest.deploy(example("issue-escalation/escalate-issue.yaml"));

        db.execute("""
                insert into issue (subject, escalate_at)
                select unnest(array['printer', 'mouse', 'spam']), now() + interval '1 second';
                update issue set active = false where subject = 'mouse';
                delete from issue where subject = 'spam'""");

        eventually(() -> assertThat(rest.all("/api/instances?workflow=escalate-issue&status=completed"))
                .hasSize(3));
        assertThat(db.column("select subject from follow_up")).containsExactly("Still open - printer");
    }

    /** Two stories in one, since a restart is slow: a batch that is cut short, and rows written while the server is dead. */
    @Test
    void aKillLosesAndRepeatsNoPostingAndNoEvent() throws IOException, SQLException {
        db.execute(example("nightly-interest/schema.sql"));
        db.execute(example("nightly-interest/accounts.sql").replace("500000", "20000"));
        db.execute("create table savings_before as select * from savings");
        rest.deploy(example("nightly-interest/nightly-interest.yaml"));
        second.execute(named("create table NAME (id int)"));
        sql("create table NAME_seen (id int)");
        deploy("""
                triggers: [{created: NAME, datasource: second, input: {id: "${row.id}"}}]
                input: {id: int}
                steps: [{create: NAME_seen, values: {id: "${id}"}}]
                """);

        String run;
        try (Connection obstacle = db.connect();
                var statement = obstacle.createStatement()) {
            statement.execute("begin; select from savings where id = 10500 for update");
            run = rest.post("/api/workflows/nightly-interest/instances", Map.of("input", Map.of("day", "2030-01-31")))
                    .expect(201)
                    .id();
            eventually(() -> assertThat(db.count("interest_posting")).isGreaterThan(9000));
            second.execute(named("insert into NAME select generate_series(1, 3000)"));
            eventually(() -> assertThat(instances("%")).isPositive());
            server.killAll();
        }
        second.execute(named("insert into NAME select generate_series(3001, 3100)"));
        server.start();

        Answer done = rest.awaitStatus(run, "completed");
        assertThat(done.map("output")).isEqualTo(Map.of("posted", 19_994L, "refused", 6L));
        assertThat(db.count("interest_posting")).isEqualTo(19_994);
        assertThat(db.count("""
                        savings s join savings_before b using (id) join interest_posting p on p.account = s.id
                        where s.balance = b.balance + p.amount and abs(p.amount - b.balance / 10000) <= 0.005""")).isEqualTo(19_994);
        assertThat(db.column("select account from interest_problem order by 1"))
                .containsExactly(5000L, 7001L, 10_000L, 14_002L, 15_000L, 20_000L);
        // Four entries for each of 21 chunks, and ten for each `set`.
        assertThat(rest.all("/api/instances/" + run + "/history")).hasSizeLessThan(110);

        awaitInstances("completed", 3100);
        assertThat(instances("%")).isEqualTo(3100);
        assertThat(db.value(named("select count(distinct id) from NAME_seen"))).isEqualTo(3100L);
        rest.post("/api/workflows/nightly-interest/deactivate").expect(200);
        assertHealthy();
    }

    private static String example(String file) throws IOException {
        return Files.readString(Path.of("../examples", file));
    }
}
