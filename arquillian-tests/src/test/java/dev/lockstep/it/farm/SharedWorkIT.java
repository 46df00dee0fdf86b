package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Jms;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SharedWorkIT extends FarmTest {
    @Test
    void aChangeToADefinitionIsLiveOnTheOtherNodeWhenItsCallReturns() {
        for (long version = 1; version <= 2; version++) {
            deploy("steps: [{log: version " + version + "}]");

            assertThat(start(optimistic, Map.of()).expect(201).at("version")).isEqualTo(version);
        }
        optimistic.post("/api/workflows/" + name + "/deactivate").expect(200);
        start(pessimistic, Map.of()).expect(409);
    }

    @Test
    void timersThatBothNodesSeeFireOnceAndNotEarlyByTheDatabasesClock() {
        deploy("""
                input: {at: timestamp}
                steps:
                  - delay: ${at}
                  - sql: insert into NAME (what) values (case when clock_timestamp() >= :at then :id else 'early' end)
                    params: {at: '${at}', id: '${instance.id}'}""");
        String at = Instant.now().plusSeconds(1).toString();

        List<String> ids =
                together(40, n -> alternating(n).start(name, Map.of("at", at)).id());

        ids.forEach(id -> optimistic.awaitStatus(id, "completed"));
        assertThat(rows()).containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void eachRowAndEachInstantStartsOneInstance() {
        db.execute("create table " + name + "_watched (id int primary key)");
        deploy("""
                triggers:
                  - {created: NAME_watched, input: {what: 'row ${row.id}'}}
                  - {cron: '* * * * * *', overlap: allow, input: {what: 'instant ${scheduledAt}'}}
                input: {what: string}
                steps: [{sql: 'insert into NAME (what) values (:what)', params: {what: '${what}'}}]""");

        db.execute("insert into " + name + "_watched select generate_series(1, 100)");

        eventually(() -> {
            assertThat(db.count(name + " where what like 'row%'")).isEqualTo(100);
            assertThat(db.count(name + " where what like 'instant%'")).isGreaterThan(2);
        });
        optimistic.post("/api/workflows/" + name + "/deactivate").expect(200);
        assertThat(rows()).doesNotHaveDuplicates();
    }

    @Test
    void aGroupThatMovesToTheOtherNodeWaitsThereForItsLastMessagesSteps() throws SQLException {
        deploy("""
                triggers: [{queue: NAME, input: {what: '${body.what}', number: '${body.number}'}}]
                input: {what: string, number: int}
                steps:
                  - transaction: [sql: select 1 as begun]
                  - transaction:
                      - {sql: 'select 1 as passed from pg_advisory_xact_lock(:number)', params: {number: '${number}'}}
                      - {sql: 'insert into NAME (what) values (:what)', params: {what: '${what}'}}""");
        Jms one = farm.pessimistic().jms();
        Jms other = farm.optimistic().jms();
        eventually(() -> other.depth(name));
        other.send(name, Map.of("what", "listening", "number", 0), Map.of("JMSXGroupID", "b"));
        eventually(() -> assertThat(rows()).containsExactly("listening"));

        try (var turnstile = new Turnstile(db)) {
            one.send(name, Map.of("what", "first", "number", turnstile.number), Map.of("JMSXGroupID", "a"));
            turnstile.awaitTurn();
            other.send(name, Map.of("what", "second", "number", 0), Map.of("JMSXGroupID", "a"));
            other.send(name, Map.of("what", "unrelated", "number", 0), Map.of("JMSXGroupID", "b"));

            eventually(() -> assertThat(rows()).contains("unrelated"));
        }

        eventually(() -> assertThat(rows()).containsExactly("listening", "unrelated", "first", "second"));
    }

    @Test
    void eachNodeListsBoth() {
        eventually(() -> assertThat(optimistic.as("viewer").all("/api/nodes?limit=1"))
                .hasSize(2)
                .allSatisfy(
                        node -> assertThat(node).containsEntry("status", "up").containsKey("seenAt")));
        optimistic.anonymous().get("/api/nodes").expect(401);
    }
}
