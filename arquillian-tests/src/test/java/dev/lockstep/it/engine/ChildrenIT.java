package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChildrenIT extends EngineTest {

    @Test
    void manyChildrenAnswerTheirParentOnceEach() {
        String child = deploy("input: {n: int}\nsteps: [{log: x}]\noutput: {twice: '${n * 2}'}");
        String id = rest.start(deploy("""
                        vars: {sum: 0}
                        steps:
                          - forEach: ${lists.range(200)}
                            concurrency: all
                            vars: {result: null}
                            steps:
                              - {run: %s, with: {n: "${item}"}, into: result}
                              - set: {sum: "${sum + result.twice}"}
                        """.formatted(child))).id();

        assertThat(rest.awaitStatus(id, "completed").at("variables.sum")).isEqualTo(39800L);
        assertThat(rest.all("/api/instances?parent=" + id)).hasSize(200);
    }

    @Test
    void aParentUndoesOnlyAfterItsCancelledChildHasCleanedUp() {
        String child = deploy("steps: [{receive: never, onCancel: [{receive: released}]}]");
        Answer parent = rest.start(deploy("steps: [{log: did, undo: [{log: undone}]}, {run: %s}]".formatted(child)));
        String childId = parent.text("waitingFor.0.instance");
        rest.awaitStatus(childId, "waiting");

        assertThat(control(parent.id(), "cancel", Map.of()).text("status")).isEqualTo("waiting");
        eventually(() ->
                assertThat(rest.instance(childId).text("waitingFor.0.name")).isEqualTo("released"));
        assertThat(rest.logs(parent.id())).containsExactly("did");
        rest.message(childId, "released", 1);

        rest.awaitStatus(parent.id(), "cancelled");
        assertThat(rest.logs(parent.id())).containsExactly("did", "undone");
    }

    @Test
    void aTerminatedChildFailsItsParentAndATerminatedParentCancelsItsChild() {
        String parent = deploy("steps: [{run: %s}]".formatted(deploy("steps: [{receive: never}]")));
        Answer one = rest.start(parent);
        Answer other = rest.start(parent);

        control(one.text("waitingFor.0.instance"), "terminate", Map.of());
        control(other.id(), "terminate", Map.of());

        assertThat(rest.awaitStatus(one.id(), "faulted").text("error.type")).isEqualTo("child.failed");
        rest.awaitStatus(other.text("waitingFor.0.instance"), "cancelled");
    }

    @Test
    void aRunWhoseKeyFindsAnotherInstanceWaitsForItButNeverCancelsIt() {
        String child = deploy("steps: [{receive: go}]\noutput: {n: 7}");
        String shared = start(child, Map.of("key", "k")).id();
        String parent = deploy("vars: {r: null}\nsteps: [{run: %s, key: k, into: r}]".formatted(child));
        String leaves = rest.start(parent).id();
        String stays = rest.start(parent).id();

        control(leaves, "cancel", Map.of());
        rest.awaitStatus(leaves, "cancelled");
        assertThat(rest.message(shared, "go", 1).text("status")).isEqualTo("completed");

        assertThat(rest.awaitStatus(stays, "completed").at("variables.r.n")).isEqualTo(7L);
        assertThat(rest.awaitStatus(rest.start(parent).id(), "completed").at("variables.r.n"))
                .isEqualTo(7L);
    }

    @Test
    void aParentWhoseChildWasPurgedAsItJoinedIsTold() {
        Answer parent = rest.start(deploy("steps: [{run: %s}]".formatted(deploy("steps: [{receive: go}]"))));
        String child = parent.text("waitingFor.0.instance");
        rest.awaitStatus(child, "waiting");

        db.execute("""
                with gone as (delete from lockstep.instance where id = ?::uuid returning id)
                insert into lockstep.notice (instance_id, kind) select id, 'AWAITED' from gone
                """, child);

        assertThat(rest.awaitStatus(parent.id(), "faulted").text("error.message"))
                .contains("purged");
    }

    @Test
    void endlessRecursionStopsAtALimit() {
        String name = unique("recursion");
        rest.deploy("workflow: %1$s\nsteps: [{run: %1$s, wait: false}]".formatted(name));

        rest.start(name);

        eventually(() -> assertThat(rest.all("/api/instances?error=limit&workflow=" + name))
                .hasSize(1));
        assertThat(rest.all("/api/instances?workflow=" + name)).hasSize(101);
    }
}
