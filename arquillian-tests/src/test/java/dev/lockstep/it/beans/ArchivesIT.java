package dev.lockstep.it.beans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Deployments;
import java.util.List;
import java.util.Map;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArchivesIT extends BeanTest {
    private static final String VISIT_AND_COUNT = """
            - transaction:
                - {call: visit, with: {tag: "${tag}", numbers: [1]}}
                - {sql: "select 1 from note where id = :id", params: {id: "${tag}:1"}, into: a}""";

    private final Deployments deployments = server.deployments();

    @AfterEach
    void clearAway() {
        List.of("guest.jar", "guest.war", "host.ear", "misfits.jar").forEach(deployments::undeploy);
    }

    @Test
    void anInstanceWaitsForItsBeanAndSaysSo() {
        String id = start(VISIT_AND_COUNT);
        eventually(
                () -> assertThat(rest.instance(id).text("waitingFor")).contains("step bean 'visit' is not deployed"));

        deployments.deploy(guest("first"));

        ended(id, "completed");
        assertThat(notes()).containsExactly("first");
    }

    @Test
    void aRedeployUnderABusyInstanceFailsNothingAndRepeatsNothing() {
        deployments.deploy(guest("before"));
        String id = start("""
                - set: {a: 0}
                - doWhile: b.count == 0
                  steps:
                    - set: {a: "${a + 1}"}
                    - transaction:
                        - {call: visit, with: {tag: "${tag}", numbers: ["${a}"]}}
                        - sql: select 1 from note where id = :id and text = 'after'
                          params: {id: "${tag}:${a}"}
                          into: b""");
        eventually(() -> assertThat(notes()).isNotEmpty());

        deployments.deploy(guest("after"));

        Answer instance = ended(id, "completed");
        assertThat((long) notes().size()).isEqualTo(instance.at("variables.a"));
    }

    @Test
    void aPendingStepIsCalledAgainAfterARedeployAndTheOldClassesAreLetGo() {
        deployments.deploy(guest("old"));
        String id = start("""
                - {call: visit, with: {tag: "${tag}", numbers: [1]}}
                - {call: linger, with: "${tag}", into: a}""");
        eventually(() -> assertThat(notes()).hasSize(2));

        deployments.deploy(guest("new"));

        assertThat(ended(id, "completed").text("variables.a")).isEqualTo("new");
        String probe = define("- {call: isCollected, with: old, into: a}");
        eventually(() -> assertThat(ended(rest.start(probe, Map.of("tag", tag)).id(), "completed")
                        .at("variables.a"))
                .isEqualTo(true));
    }

    @Test
    void aWarServesSteps() {
        deployments.deploy(Archives.war("guest").addAsLibrary(guest("war")));

        assertThat(completed(VISIT_AND_COUNT).at("variables.a.count")).isEqualTo(1L);
    }

    @Test
    void anEarServesStepsAndKeepsTheirNamesFromOtherArchives() {
        deployments.deploy(
                ShrinkWrap.create(EnterpriseArchive.class, "host.ear").addAsModule(guest("ear")));

        assertThatThrownBy(() -> deployments.deploy(guest("rival")))
                .hasMessageContainingAll("has the same name as", "host.ear");
        assertThat(completed(VISIT_AND_COUNT).at("variables.a.count")).isEqualTo(1L);
        assertThat(notes()).containsExactly("ear");
    }

    @Test
    void anArchiveIsRefusedWithAllItsProblems() {
        assertThatThrownBy(() -> deployments.deploy(
                        Archives.jar("misfits", Misfits.class, Managing.class, Remembering.class, Unseen.class)))
                .hasMessageContainingAll(
                        "Misfits.apart) has the transaction attribute REQUIRES_NEW",
                        "Step bean 'twin'",
                        "manages its own transactions",
                        "is in a stateful bean",
                        "is in no local view");
    }

    private static JavaArchive guest(String edition) {
        return Archives.jarWithJpa("guest", Guest.class, Note.class).addAsResource(new StringAsset(edition), "edition");
    }
}
