package dev.lockstep.it.beans;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.ServerTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** Runs a few steps as a workflow. They have the variables a, b and c, and the input {@code tag} to mark their rows. */
abstract class BeanTest extends ServerTest {
    final String tag = unique("tag");

    @BeforeEach
    void makeNotes() {
        db.execute(Note.TABLE);
    }

    String define(String steps) {
        return rest.deploy("""
                workflow: %s
                input: {tag: string}
                vars: {a: null, b: null, c: null}
                steps:
                %s""".formatted(unique("beans"), steps.indent(2)));
    }

    String start(String steps) {
        return rest.start(define(steps), Map.of("tag", tag)).id();
    }

    Answer completed(String steps) {
        return ended(start(steps), "completed");
    }

    Answer faulted(String steps, String errorType) {
        Answer instance = ended(start(steps), "faulted");
        assertThat(instance.text("error.type")).as(instance.body()).isEqualTo(errorType);
        return instance;
    }

    Answer ended(String id, String status) {
        Answer instance = rest.get("/api/instances/" + id + "?wait=30s").expect(200);
        assertThat(instance.text("status")).as(instance.body()).isEqualTo(status);
        return instance;
    }

    List<Object> notes() {
        return db.column("SELECT text FROM note WHERE id LIKE ? ORDER BY id", tag + ":%");
    }
}
