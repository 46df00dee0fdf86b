package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DefinitionsIT extends EngineTest {

    @Test
    void onlyChangedContentMakesAVersionAndAnInstanceStaysOnItsOwn() {
        String name = unique("versions");
        String first = "workflow: " + name + "\nsteps: [{receive: go}, {log: café}]\n";
        assertThat(rest.post("/api/workflows", first).expect(201).at("version")).isEqualTo(1L);
        rest.post("/api/workflows", "\uFEFF" + first.replace("\n", "\r\n")).expect(200);
        String old = rest.start(name).id();

        assertThat(rest.post("/api/workflows", first.replace("café", "tea"))
                        .expect(201)
                        .at("version"))
                .isEqualTo(2L);
        rest.message(old, "go", 1);

        assertThat(rest.logs(old)).containsExactly("café");
        assertThat(rest.start(name).at("version")).isEqualTo(2L);
        assertThat(rest.get("/api/workflows/" + name + "/versions/1").text("source"))
                .isEqualTo(first);
        assertThat(rest.all("/api/workflows?limit=3"))
                .contains(Map.of("workflow", name, "version", 2L, "active", true));
        rest.get("/api/workflows/" + name + "/versions/3").expect(404);
    }

    @Test
    void theServersObjectionsComeTogetherWithTheLanguages() {
        Answer refused = rest.post("/api/workflows", """
                        workflow: never
                        steps:
                          - dealy: 5s
                          - {sql: select 1, datasource: secnod}
                          - {http: nowhere}
                          - {send: "orders.#", body: x}
                        """).expect(422);

        assertThat(refused.header("Content-Type")).startsWith("application/problem+json");
        assertThat(List.of(0, 1, 2, 3))
                .allSatisfy(
                        n -> assertThat(refused.at("problems." + n + ".line")).isEqualTo(n + 3L));
        assertThat(refused.text("problems.0.message")).contains("'delay'");
        assertThat(refused.text("problems.1.message")).contains("'second'");
        rest.get("/api/workflows/never").expect(404);
    }

    @Test
    void aDryRunDeploysNothingAndWarnsOfAnUnknownBean() {
        String name = unique("dry");
        Answer checked = rest.post("/api/workflows?dryRun=true", "workflow: " + name + "\nsteps: [{call: nobodyHome}]")
                .expect(200);

        assertThat(checked.text("warnings.0")).contains("nobodyHome");
        rest.get("/api/workflows/" + name).expect(404);
    }

    @Test
    void deploymentsAtOnceGetAVersionEach() throws Exception {
        String name = unique("racing");

        assertThat(together(
                        8,
                        n -> rest.post("/api/workflows", "workflow: " + name + "\nsteps: [{log: v" + n + "}]")
                                .expect(201)
                                .at("version")))
                .containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L);
        assertThat(rest.start(name).at("version")).isEqualTo(8L);
    }

    @Test
    void aDeactivatedWorkflowStartsNothingButItsInstancesGoOn() {
        String name = deploy("steps: [{receive: go}]");
        String id = rest.start(name).id();

        rest.post("/api/workflows/" + name + "/deactivate").expect(200);

        assertThat(start(name, Map.of()).expect(409).text("detail")).contains("deactivated");
        assertThat(rest.message(id, "go", 1).text("status")).isEqualTo("completed");
        rest.post("/api/workflows/" + name + "/activate").expect(200);
        rest.start(name);
    }
}
