package dev.lockstep.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.values.Durations;
import dev.lockstep.testkit.SentMessage;
import dev.lockstep.testkit.TestEngine;
import dev.lockstep.testkit.TestInstance;
import dev.lockstep.testkit.TestWorkflow;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Every story is told twice, because where the engine commits must change nothing. */
@ParameterizedClass(name = "commits after every step: {0}")
@ValueSource(booleans = {false, true})
abstract class Story {
    final TestEngine engine = new TestEngine();

    @Parameter
    boolean hurried;

    @BeforeEach
    void setPace() {
        if (hurried) {
            engine.commitAfterEveryStep();
        }
    }

    TestInstance start(String definition) {
        return deploy(definition).start();
    }

    TestWorkflow deploy(String definition) {
        return engine.deploy("workflow: story\n" + definition);
    }

    void pass(String time) {
        engine.advance(Durations.parse(time));
    }

    List<String> sent(String queue) {
        return engine.sent(queue).stream().map(SentMessage::text).toList();
    }

    static void expect(TestInstance instance, Status status, String... logs) {
        assertThat(instance.logs()).as("%s", instance).containsExactly(logs);
        assertThat(instance.status()).as("%s", instance).isEqualTo(status);
    }

    static void expectFault(TestInstance instance, String type, String step, String... logs) {
        expect(instance, Status.FAULTED, logs);
        assertThat(instance.error().type() + " at " + instance.error().step()).isEqualTo(type + " at " + step);
    }
}
