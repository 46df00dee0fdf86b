package dev.lockstep.it.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Rest;
import dev.lockstep.it.harness.ServerTest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Each test has one name, which stands wherever its SQL and its definition say NAME, and one run at a time. */
abstract class DebugTest extends ServerTest {
    final String name = unique("debug");
    final Rest author = rest.as("author");
    String run;

    String named(String text) {
        return text.replace("NAME", name);
    }

    void sql(String statements) {
        db.execute(named(statements));
    }

    List<Object> column(String query) {
        return db.column(named(query));
    }

    Answer tryStart(String definition, Map<String, ?> options) {
        Map<String, Object> body = new HashMap<>(options);
        body.put("definition", named("workflow: NAME\n" + definition));
        return author.post("/api/debug", body);
    }

    Answer start(String definition) {
        return start(definition, Map.of());
    }

    Answer start(String definition, Map<String, ?> options) {
        return follow(tryStart(definition, options));
    }

    Answer follow(Answer started) {
        run = "/api/debug/" + started.expect(201).id();
        return started;
    }

    Answer move(String move) {
        return move(move, Map.of());
    }

    Answer move(String move, Object body) {
        return author.post(run + "/" + move, body).expect(200);
    }

    Object evaluate(String expression) {
        return move("evaluate", Map.of("expression", expression)).at("value");
    }

    /** Continues to the end, which must be a completion. */
    Answer finish() {
        return standing(move("continue"), "completed", null);
    }

    static Answer standing(Answer view, String status, String step) {
        assertThat(view.text("status") + " at " + view.text("step"))
                .as(view.body())
                .isEqualTo(status + " at " + step);
        return view;
    }

    /** Each as its type and its fate. */
    static List<String> events(Answer view) {
        return IntStream.range(0, view.list("events").size())
                .mapToObj(i -> view.text("events." + i + ".type") + " " + view.text("events." + i + ".fate"))
                .toList();
    }
}
