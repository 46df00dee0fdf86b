package dev.lockstep.it.farm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DebuggingIT extends FarmTest {
    @Test
    void theNodesTakeTurnsAtOneLiveDebuggingRunAndItsTransactionCommitsOnce() {
        String definition = """
                workflow: NAME
                steps: [transaction: [{create: NAME, values: {what: a}}, {create: NAME, values: {what: b}}]]
                """.replace("NAME", name);
        String run = "/api/debug/"
                + optimistic
                        .post("/api/debug", Map.of("definition", definition, "live", true))
                        .expect(201)
                        .id();

        assertThat(IntStream.range(0, 3)
                        .mapToObj(n -> alternating(n).post(run + "/step").text("status")))
                .containsExactly("paused", "paused", "completed");
        assertThat(db.column("select what from " + name + " order by seq")).containsExactly("a", "b");
    }
}
