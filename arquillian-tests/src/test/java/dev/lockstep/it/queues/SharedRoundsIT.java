package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Jms;
import java.util.Map;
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
