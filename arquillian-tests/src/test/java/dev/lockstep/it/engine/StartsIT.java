package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StartsIT extends EngineTest {

    @Test
    void oneOfManyRacingStartsWinsAndOnlyItsStepsRun() throws Exception {
        String table = unique("started");
        db.execute("create table " + table + " (id serial)");
        String name = deploy("steps: [{sql: insert into %s default values}, {receive: go}]".formatted(table));

        List<Answer> answers = together(24, n -> start(name, Map.of("key", "same")));

        assertThat(answers).extracting(Answer::status).containsOnly(200, 201).containsOnlyOnce(201);
        assertThat(answers).extracting(Answer::id).containsOnly(answers.get(0).id());
        assertThat(db.value("select last_value from " + table + "_id_seq")).isEqualTo(1L);
        eventually(() -> assertThat(history(answers.get(0).id()))
                .filteredOn("type", "repeated")
                .hasSize(23));
    }

    @Test
    void aKeyWithOtherInputIsAConflictThatNamesTheFirstInstance() {
        String name = deploy("input: {amount: decimal}\nsteps: [{log: x}]");
        String id = start(name, "{\"key\": 7, \"input\": {\"amount\": 1.50}}")
                .expect(201)
                .id();

        assertThat(start(name, "{\"key\": \"7\", \"input\": {\"amount\": 1.5}}")
                        .expect(200)
                        .at("variables.amount"))
                .isEqualTo(new BigDecimal("1.50"));
        assertThat(start(name, "{\"key\": \"7\", \"input\": {\"amount\": 2}}")
                        .expect(409)
                        .text("instanceId"))
                .isEqualTo(id);
    }

    @Test
    void aKeyIsUsedAgainOnlyAfterItsEnd() {
        String name = deploy("keyReuse: afterEnd\nsteps: [{receive: go}]");
        String first = start(name, Map.of("key", "k")).expect(201).id();
        start(name, Map.of("key", "k")).expect(200);
        rest.message(first, "go", 1);

        String second = start(name, Map.of("key", "k")).expect(201).id();

        assertThat(send(Map.of("name", "go", "workflow", name, "key", "k"))
                        .expect(200)
                        .id())
                .isEqualTo(second)
                .isNotEqualTo(first);
    }

    @Test
    void eachCallIsOneCommitWithItsRows() {
        String table = unique("business");
        db.execute("create table " + table + " (status text)");
        String id = rest.start(deploy("""
                        steps:
                          - sql: insert into %1$s values ('new')
                          - receive: go
                          - sql: update %1$s set status = 'done'
                        """.formatted(table))).id();

        assertThat(rest.message(id, "go", 1).at("revision")).isEqualTo(2L);
        assertThat(db.value("select xmin::text from lockstep.instance where id = ?::uuid", id))
                .isEqualTo(db.value("select xmin::text from " + table));
    }

    @Test
    void timersThatFallDueTogetherEachFireOnceAndNoneEarly() throws Exception {
        String name = deploy("""
                input: {due: timestamp}
                steps:
                  - delay: ${due}
                  - log: ${now() >= due}
                """);
        String due = Instant.now().plusSeconds(2).toString();

        List<String> ids =
                together(250, n -> rest.start(name, Map.of("due", due)).id());

        eventually(() -> assertThat(rest.all("/api/instances?limit=500&status=completed&workflow=" + name))
                .hasSize(250));
        assertThat(together(250, n -> rest.logs(ids.get(n)))).containsOnly(List.of("true"));
    }

    @Test
    void aDelayPastAnyCalendarSleeps() {
        assertThat(rest.start(deploy("steps: [{delay: 2900000d}]")).text("status"))
                .isEqualTo("waiting");
    }

    @Test
    void anEndedInstanceIsPurgedWithItsKeyAndMessageIds() {
        String name = deploy("retain: 100ms\nsteps: [{receive: go}]");
        Map<String, String> message = Map.of("name", "go", "workflow", name, "key", "k", "id", "m1");
        String id = start(name, Map.of("key", "k")).id();
        send(message).expect(200);

        eventually(() -> rest.get("/api/instances/" + id).expect(404));

        assertThat(db.count("lockstep.history where instance_id = ?::uuid", id)).isZero();
        start(name, Map.of("key", "k")).expect(201);
        assertThat(send(message).text("status")).isEqualTo("completed");
    }

    @Test
    void anInstanceThatIsNotRetainedAnswersButIsNeverWritten() {
        Answer done = rest.start(deploy("retain: none\nsteps: [{log: x}]\noutput: {n: 1}"));

        assertThat(done.at("output.n")).isEqualTo(1L);
        rest.get("/api/instances/" + done.id()).expect(404);
    }

    @Test
    void aLargeListIsStoredOnceAndDroppedWithItsLoop() {
        String id = rest.start(deploy("""
                        steps:
                          - forEach: ${lists.range(20000)}
                            until: item == 2
                            steps: [{receive: next}]
                          - receive: end
                        """)).id();
        String parts = "select xmin::text from lockstep.state_part where instance_id = ?::uuid";
        List<Object> written = db.column(parts, id);

        rest.message(id, "next", 1);
        assertThat(db.column(parts, id)).isNotEmpty().isEqualTo(written);

        rest.message(id, "next", 1);
        rest.message(id, "next", 1);
        assertThat(db.column(parts, id)).isEmpty();
    }
}
