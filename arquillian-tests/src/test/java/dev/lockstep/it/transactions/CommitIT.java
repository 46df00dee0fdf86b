package dev.lockstep.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Db;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What commits together, in how many phases, and what is never saved. */
class CommitIT extends StoryTest {
    @Test
    void aNestedTransactionJoinsTheOuterOneAndAnErrorThatLeavesItDoomsBoth() {
        Story story = story("nested").deploy("""
                input: {fail: string}
                vars: {count: 0}
                steps:
                  - try:
                      - transaction:
                          - sql: insert into NAME values ('once')
                          - try:
                              - transaction:
                                  - {sql: insert into NAME values ('once'), datasource: second}
                                  - {send: NAME, body: once}
                                  - set: {count: 1}
                                  - {if: fail == 'inner', then: [{throw: inner}]}
                            catch:
                              - steps: [{log: caught inside}]
                          - {if: fail == 'outer', then: [{throw: outer}]}
                    catch:
                      - {as: error, steps: [{log: "${error.type} with ${count}"}]}
                """);

        for (String where : List.of("inner", "outer")) {
            String id = story.completed(story.start(Map.of("fail", where))).id();
            assertThat(rest.logs(id)).containsExactly(where + " with 0");
            story.assertEverywhere();
        }
        story.completed(story.start(Map.of("fail", "never")));
        story.assertEverywhere("once");
    }

    @Test
    void anErrorAtTheCommitOfEitherDatabaseRollsAllBackAndCanBeCaught() {
        for (Db refusing : List.of(db, second)) {
            Story story = story("deferred").deploy("""
                    vars: {count: 0}
                    steps:
                      - log: before
                      - try:
                          - transaction:
                              - sql: insert into NAME values ('twin'), ('twin')
                              - {sql: "insert into NAME values ('twin'), ('twin')", datasource: second}
                              - {send: NAME, body: twin}
                              - set: {count: 1}
                              - log: inside
                        catch:
                          - {as: error, steps: [{log: "${error.type} with ${count}"}]}
                    """);
            refusing.execute(story.named("ALTER TABLE NAME ADD UNIQUE (label) INITIALLY DEFERRED"));

            String id = story.completed(story.start()).id();

            assertThat(rest.logs(id)).containsExactly("before", "data.constraint with 0");
            story.assertEverywhere();
            assertThat(db.prepared()).isEmpty();
            assertThat(second.prepared()).isEmpty();
        }
    }

    @Test
    void aCommitHasTwoPhasesOnlyWhenASecondResourceJoins() {
        Story story = story("phases").deploy("""
                input: {joiner: string}
                steps:
                  - transaction:
                      - {sql: insert into NAME values (:joiner), params: {joiner: "${joiner}"}}
                      - {if: joiner == 'database', then: [{sql: insert into NAME values ('x'), datasource: second}]}
                      - {if: joiner == 'queue', then: [{send: NAME, body: x}]}
                """);
        story.atCommit(
                db,
                "UPDATE NAME SET label = label || ': ' || split_part(current_query(), ' ', 1)"
                        + " WHERE label = NEW.label;");

        for (String joiner : List.of("none", "database", "queue")) {
            story.completed(story.start(Map.of("joiner", joiner)));
        }

        assertThat(story.rows()).containsExactlyInAnyOrder("none: COMMIT", "database: PREPARE", "queue: PREPARE");
    }

    @Test
    void theVariablesOfNoPersistReachNeitherTheDatabaseNorTheHistoryEvenAfterAFault() {
        Story story = story("secret").deploy("""
                input: {fail: bool}
                vars: {kept: "${'plain' + '-NAME'}", length: 0}
                steps:
                  - vars: {secret: "${'hidden' + '-NAME'}"}
                    noPersist:
                      - set: {length: "${size(secret)}"}
                      - {if: fail, then: [{throw: leak, message: "${secret}", data: "${secret}"}]}
                  - receive: never
                """);

        Answer waiting = rest.awaitStatus(story.start(Map.of("fail", false)), "waiting");
        Answer faulted = rest.awaitStatus(story.start(Map.of("fail", true)), "faulted");

        String secret = story.named("hidden-NAME");
        assertThat(waiting.at("variables.length")).isEqualTo((long) secret.length());
        assertThat(faulted.text("error.type")).isEqualTo("leak");
        assertThat(tablesThatHold(story.named("plain-NAME"))).contains("instance");
        assertThat(tablesThatHold(secret)).isEmpty();
        for (Answer instance : List.of(waiting, faulted)) {
            assertThat(instance.body() + rest.all("/api/instances/" + instance.id() + "/history"))
                    .doesNotContain(secret);
        }
        assertThat(server.log()).doesNotContain(secret);
    }

    /** As text, or within bytes. */
    private List<Object> tablesThatHold(String text) {
        String holds = "lockstep.%s t WHERE strpos(t::text, ?) > 0 OR strpos(t::text, encode(?::bytea, 'hex')) > 0";
        return db.column("SELECT tablename::text FROM pg_tables WHERE schemaname = 'lockstep'").stream()
                .filter(table -> db.count(holds.formatted(table), text, text) > 0)
                .toList();
    }
}
