package dev.lockstep.examples.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.testkit.TestEngine;
import dev.lockstep.testkit.TestInstance;
import dev.lockstep.testkit.TestTask;
import java.nio.file.Path;
import java.util.Map;

/** One run of a pattern. Its activities are people's tasks, so the open tasks show exactly what is enabled. */
record Case(TestEngine engine, TestInstance instance) {

    static Case of(String pattern) {
        return of(pattern, Map.of());
    }

    static Case of(String pattern, Map<String, ?> input) {
        var engine = new TestEngine().commitAfterEveryStep();
        engine.deploy(file("review"));
        return new Case(engine, engine.start(file(pattern), input));
    }

    Case finish(String title) {
        engine.tasks().stream()
                .filter(task -> task.title().equals(title))
                .findFirst()
                .orElseThrow(() -> new AssertionError(title + " is not among " + engine.tasks()))
                .complete("anyone");
        return this;
    }

    Case send(String message) {
        return send(message, null);
    }

    Case send(String message, Object body) {
        instance.send(message, body);
        return this;
    }

    Case assertOpen(String... titles) {
        assertThat(engine.tasks()).extracting(TestTask::title).containsExactlyInAnyOrder(titles);
        return this;
    }

    Case assertLogs(String... logs) {
        assertThat(instance.logs()).containsExactly(logs);
        return this;
    }

    Case assertStatus(Status status) {
        assertThat(instance.status()).isEqualTo(status);
        return this;
    }

    private static Path file(String pattern) {
        return Path.of("../patterns", pattern + ".yaml");
    }
}
