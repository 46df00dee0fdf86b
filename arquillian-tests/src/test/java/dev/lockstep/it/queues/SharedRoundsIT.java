package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Jms;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Messages that are waiting share a commit, and nothing else shows it. */
class SharedRoundsIT extends QueueTest {
    private static final String EVERY_FIFTIETH_FAILS = """
            steps:
              - transaction:
                  - {send: NAME.out, body: "${n}"}
                  - if: n % 50 == 7
                    then: [throw: poison]
            """;

    private static final String CREATE_AND_SEND = """
            steps:
              - transaction:
                  - {create: NAME, values: {n: "${n}"}}
                  - {send: NAME.out, body: "${n}"}
            """;

    @Test
    void aTriggersBacklogSharesCommits() {
        deploy(TRIGGER + "steps: [{send: NAME.out, body: '${n}'}]");

        jms.sendAll(in, numbers(1, 300), Map.of());

        eventually(() -> assertThat(jms.depth(out)).isEqualTo(300));
        assertThat(commits()).isLessThan(200);
    }

    @Test
    void theInboxsBacklogSharesCommitsAndStartsEachKeyOnce() {
        deploy("input: {n: int}\nkey: ${n}\nsteps: [{send: NAME.out, body: '${n}'}]");
        var twice =
                numbers(1, 200).stream().flatMap(body -> Stream.of(body, body)).toList();

        jms.sendAll(Jms.INBOX, twice, Map.of("workflow", name));

        eventually(() -> assertThat(jms.depth(Jms.INBOX)).isZero());
        assertThat(jms.browse(out)).hasSize(200).doesNotHaveDuplicates();
        assertThat(commits()).isLessThan(200);
    }

    @Test
    void aWorkflowWithSqlSharesNone() {
        deploy(TRIGGER + WRITE_AND_SEND);

        jms.sendAll(in, numbers(1, 40), Map.of());

        eventually(() -> assertThat(jms.depth(out)).isEqualTo(40));
        assertThat(commits()).isEqualTo(40);
    }

    @Test
    void aPoisonMessageFaultsOnlyItsOwnInstance() {
        deploy(TRIGGER + EVERY_FIFTIETH_FAILS);

        jms.sendAll(in, numbers(1, 200), Map.of());

        eventually(() -> assertThat(count("faulted")).isEqualTo(4));
        eventually(() -> assertThat(count("completed")).isEqualTo(196));
        eventually(() -> assertThat(jms.browse(out)).hasSize(196).doesNotHaveDuplicates());
        assertThat(letters()).isEmpty();
    }

    @Test
    void aTransactedPoisonMessageTakesNoInnocentOneWithIt() {
        deploy(TRANSACTED + EVERY_FIFTIETH_FAILS);

        jms.sendAll(in, numbers(1, 200), Map.of());

        eventually(() -> assertThat(jms.browse(out)).hasSize(196).doesNotHaveDuplicates());
        assertThat(instances()).hasSize(196);
        assertThat(letters())
                .extracting(letter -> letter.get("body"))
                .isSubsetOf("{\"n\":7}", "{\"n\":57}", "{\"n\":107}", "{\"n\":157}");
        setActive(false);
    }

    @Test
    void theOthersStillShareCommitsWhenTheDatabaseRefusesSomeRows() {
        sql("alter table NAME add check (n % 50 <> 7)");
        deploy(TRANSACTED + CREATE_AND_SEND);

        jms.sendAll(in, numbers(1, 400), Map.of());

        eventually(() -> assertThat(jms.depth(out)).isEqualTo(392));
        assertThat(jms.browse(out)).doesNotHaveDuplicates();
        assertThat(rows()).hasSize(392);
        assertThat(count("completed")).isEqualTo(392);
        assertThat(commits()).isLessThan(300);
        setActive(false);
    }

    @Test
    void aRefusedRowHoldsUpTheRestOfItsGroupInASharedRound() {
        sql("insert into NAME (n) values (60)");
        deploy(TRANSACTED + CREATE_AND_SEND);

        jms.sendAll(in, numbers(1, 100), Map.of("JMSXGroupID", "one"));

        eventually(() -> assertThat(jms.depth(out)).isEqualTo(59));
        sql("delete from NAME where n = 60");
        eventually(() -> assertThat(jms.depth(out)).isEqualTo(100));
        assertThat(rows()).isEqualTo(IntStream.rangeClosed(1, 100).boxed().toList());
    }

    @Test
    void largeMessagesAmongABacklogOfSmallOnesComeWhole() {
        deploy("""
                triggers:
                  - queue: NAME.in
                    input: {n: "${size(body.text)}"}
                input: {n: int}
                steps: [{send: NAME.out, body: "${n}"}]
                """);
        var sizes = IntStream.range(0, 120)
                .mapToObj(n -> n % 20 > 17 ? 300_000 + n : n)
                .toList();

        jms.sendAll(in, sizes.stream().map(n -> Map.of("text", "x".repeat(n))).toList(), Map.of());

        eventually(() -> assertThat(jms.depth(out)).isEqualTo(120));
        assertThat(jms.browse(out)).map(Integer::valueOf).containsExactlyInAnyOrderElementsOf(sizes);
    }

    private long count(String status) {
        return db.count("lockstep.instance where workflow = ? and status = ?", name, status);
    }

    /** In which instances were started. */
    private long commits() {
        return (Long) db.value("""
                select count(distinct round_id) from (
                    select distinct on (id) round_id from lockstep.instance join lockstep.history on instance_id = id
                    where workflow = ? order by id, last_seq) firsts""", name);
    }
}
