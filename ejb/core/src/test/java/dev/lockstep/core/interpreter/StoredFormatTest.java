package dev.lockstep.core.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * The files under {@code states} were written by earlier releases, and are never written again: a change that makes this
 * test fail would strand running instances. A new format adds a file.
 */
class StoredFormatTest {
    private static final Path STATES = Path.of("src/test/resources/states");

    private final Definition definition =
            Definition.parse(Files.readString(STATES.resolve("everything.yaml")), Surroundings.ANY);
    private final Map<String, Object> fixture =
            Values.asMap(Json.parse(Files.readString(STATES.resolve("format-1.json"))), "It");

    StoredFormatTest() throws IOException {}

    private PlainHost holding(Object state) {
        PartStore.forgetAll();
        PlainHost host = new PlainHost();
        Map<String, Object> stored = Values.asMap(state, "It");
        host.state = Base64.getDecoder().decode((String) stored.get("state"));
        for (Object name : Values.asList(stored.get("parts"), "It")) {
            host.parts.put((String) name, Base64.getDecoder().decode((String)
                    Values.asMap(fixture.get("parts"), "It").get(name)));
        }
        return host;
    }

    /** Answers every wait and skips every fault, one at a time, and tells the observer of each state on the way. */
    static Execution finish(Definition definition, PlainHost host, Consumer<Execution> observer) {
        Execution execution = host.load(definition);
        while (!execution.status().isEnded()) {
            observer.accept(execution);
            if (execution.status() == Status.FAULTED) {
                execution.retry(Map.of(), true, host);
            } else if (execution.status() == Status.WAITING) {
                answer(execution, host);
            }
            execution.run(host, execution.next() == null ? Pace.APPROACH : Pace.LONE);
            host.save(execution);
            execution = host.load(definition);
        }
        return execution;
    }

    private static void answer(Execution execution, PlainHost host) {
        Wait wait = execution.waits().stream()
                .filter(each -> !(each instanceof Wait.Timer))
                .findFirst()
                .orElse(null);
        if (wait == null) {
            host.now = execution.dueAt();
        } else {
            host.post(wait instanceof Wait.Receive receive ? receive.name() : Message.answering(wait.id()), 7);
        }
    }

    @Test
    void everyStateOfTheFirstFormatLoadsAndRunsToTheEndThatItAlwaysHad() {
        assertThat(Values.asList(fixture.get("states"), "It"))
                .hasSizeGreaterThan(15)
                .allSatisfy(state -> {
                    PlainHost host = holding(state);
                    Map<String, Object> expected = Values.asMap(state, "It");
                    assertThat(host.load(definition).waits().stream()
                                    .map(Wait::step)
                                    .toList())
                            .isEqualTo(expected.get("waits"));

                    Execution ended = finish(definition, host, execution -> {});

                    assertThat(String.join(",", host.logs)).isEqualTo(expected.get("logs"));
                    assertThat(ended.status()).isEqualTo(Status.CANCELLED);
                    assertThat(ended.labels()).isEqualTo(Map.of("price", "19.90"));
                    assertThat(ended.variables()).containsEntry("price", new BigDecimal("19.90"));
                });
    }

    @Test
    void aDamagedStateIsRefusedAsUnreadableOrElseLoads() {
        Random random = new Random(1);
        int refused = 0;
        for (Object state : Values.asList(fixture.get("states"), "It")) {
            PlainHost host = holding(state);
            byte[] whole = host.state;
            for (int round = 0; round < 100; round++) {
                host.state = round % 4 == 0 ? Arrays.copyOf(whole, random.nextInt(whole.length)) : whole.clone();
                if (round % 4 != 0) {
                    host.state[random.nextInt(whole.length)] = (byte) random.nextInt();
                }
                try {
                    host.load(definition);
                } catch (BadValue e) {
                    refused++;
                }
            }
        }

        assertThat(refused).isGreaterThan(500);
    }

    @Test
    void aStateFromANewerReleaseSaysSo() {
        assertThatThrownBy(() -> Execution.load(definition, new byte[] {18, 0}, name -> null, PlainHost.WHO))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining("format 9");
    }
}
