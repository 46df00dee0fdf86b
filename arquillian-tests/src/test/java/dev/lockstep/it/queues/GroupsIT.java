package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Jms;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GroupsIT extends QueueTest {
    private static final Map<String, String> GROUP = Map.of("JMSXGroupID", "a");
    private static final Map<String, String> OTHER_GROUP = Map.of("JMSXGroupID", "b");

    @Test
    void aGroupKeepsItsOrderThroughWorkflowsThatCommitTwice() {
        deploy(TRIGGER + """
                steps:
                  - transaction: [sql: select pg_sleep(random() / 100)]
                  - {send: NAME.out, body: "${n}"}""");

        jms.sendAll(in, numbers(1, 30), GROUP);

        eventually(() -> assertThat(jms.browse(out)).hasSize(30));
        assertThat(jms.browse(out)).map(Integer::valueOf).isSorted();
    }

    @Test
    void aTransactedFailureHoldsUpItsGroupAndNoOther() {
        sql("insert into NAME values (1)");
        assertGroupWaitsForTheRowToGo();
    }

    @Test
    void aTransactedFailureAtTheCommitKeepsTheOrderToo() {
        sql(
                "alter table NAME drop constraint NAME_pkey, add unique (n) deferrable initially deferred; insert into NAME values (1)");
        assertGroupWaitsForTheRowToGo();
    }

    @Test
    void aTriggersGroupWaitsForAnInstanceThatMetADeadlock() {
        deploy(TRIGGER + WRITE_AND_SEND);
        assertOrderSurvivesDeadlocks(in, GROUP);
    }

    @Test
    void anInboxGroupWaitsForAnInstanceThatMetADeadlock() {
        deploy("input: {n: int}\n" + WRITE_AND_SEND);
        assertOrderSurvivesDeadlocks(Jms.INBOX, Map.of("JMSXGroupID", name, "workflow", name));
    }

    private void assertGroupWaitsForTheRowToGo() {
        deploy(TRANSACTED + WRITE_AND_SEND);
        jms.sendAll(in, numbers(1, 5), GROUP);
        jms.amqp().sendAll(in, numbers(11, 12), OTHER_GROUP);

        eventually(() -> assertThat(jms.browse(out)).containsExactly("11", "12"));
        sql("delete from NAME where n = 1");

        eventually(() -> assertThat(jms.browse(out)).containsExactly("11", "12", "1", "2", "3", "4", "5"));
    }

    private void assertOrderSurvivesDeadlocks(String queue, Map<String, String> properties) {
        sql("""
                create sequence NAME_tries;
                create function NAME_refuse() returns trigger language plpgsql as $$ begin
                    if new.n = 2 then
                        if nextval('NAME_tries') <= 5 then raise deadlock_detected; end if;
                    end if;
                    return new;
                end $$;
                create trigger refuse before insert on NAME for each row execute function NAME_refuse()""");

        jms.sendAll(queue, numbers(1, 5), properties);

        eventually(() -> assertThat(rows()).hasSize(5));
        assertThat(rows()).containsExactly(1, 2, 3, 4, 5);
    }
}
