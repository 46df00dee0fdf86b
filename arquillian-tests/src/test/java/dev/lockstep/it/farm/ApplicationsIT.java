package dev.lockstep.it.farm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Archives;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Users' own code, deployed on both nodes. */
class ApplicationsIT extends FarmTest {
    @BeforeAll
    static void deployTheApplication() {
        Farm.running().onBothAtOnce(node -> node.deployments().deploy(Archives.war("clerk", Clerk.class)));
    }

    @Test
    void theLosersOfARaceForAKeyLearnTheIdAndCommitTheirOwnWork() {
        deploy("steps: [{receive: go}]");

        List<String> ids = together(
                6,
                n -> alternating(n)
                        .anonymous()
                        .post("/clerk/" + name)
                        .expect(200)
                        .body());

        assertThat(instances()).isOne();
        assertThat(ids).containsOnly(ids.get(0));
        assertThat(rows()).hasSize(6).containsOnly(ids.get(0));
    }

    @Test
    void aTransactionOnANodeThatRunsMayBeQuietForLongerThanTheLockExpiry() {
        deploy("""
                steps:
                  - timeout: 20s
                    transaction:
                      - sql: insert into NAME (what) values ('before')
                      - {call: ponder, with: {millis: 3800}}
                      - sql: insert into NAME (what) values ('after')""");

        assertThat(start(optimistic, Map.of()).expect(201).text("status")).isEqualTo("completed");

        assertThat(db.column("select seq from " + name + " order by seq")).containsExactly(1, 2);
    }
}
