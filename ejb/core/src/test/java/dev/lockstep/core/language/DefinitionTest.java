package dev.lockstep.core.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DefinitionTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    private static Definition parse(String source) {
        return Definition.parse("workflow: w\n" + source, Surroundings.ANY);
    }

    @Test
    void admissionFillsDefaultsButFingerprintsOnlyWhatWasGiven() {
        String source = "input: {a: decimal, b: {type: duration, default: 4h}}\nkey: ${a}\nsteps: []";
        Admission first = parse(source).admit(Map.of("a", 5L), null, NOW);
        Admission afterRedeploy = parse(source.replace("4h", "5h")).admit(Map.of("a", new BigDecimal("5")), "5", NOW);
        Admission other = parse(source).admit(Map.of("a", 5L, "b", "1h"), null, NOW);

        assertThat(first.input()).isEqualTo(Map.of("a", new BigDecimal(5), "b", Duration.ofHours(4)));
        assertThat(first.key()).isEqualTo("5");
        assertThat(first.fingerprint()).isEqualTo(afterRedeploy.fingerprint()).isNotEqualTo(other.fingerprint());
    }

    @Test
    void aKeyThatCannotBeOneIsRefused() {
        Definition keyed = parse("input: {a: {type: any, default: null}}\nkey: ${a}\nsteps: []");

        assertThatThrownBy(() -> keyed.admit(Map.of("a", "x"), "y", NOW)).hasMessageContaining("'y' was given");
        assertThatThrownBy(() -> keyed.admit(Map.of(), null, NOW)).hasMessageContaining("is null");
        assertThatThrownBy(() -> keyed.admit(Map.of("a", ""), null, NOW)).hasMessageContaining("empty");
        assertThatThrownBy(() -> keyed.admit(Map.of("a", "x".repeat(501)), null, NOW))
                .hasMessageContaining("500");
        assertThatThrownBy(() -> parse("steps: []").admit(Map.of(), "a\0b", NOW))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining("NUL");
    }

    @Test
    void retentionAndKeyReuseAreRead() {
        assertThat(parse("steps: []").retain()).isNull();
        assertThat(parse("steps: []\nretain: forever").retain()).isNull();
        assertThat(parse("steps: []\nretain: none").retain()).isZero();
        assertThat(parse("steps: []\nretain: 30d").retain()).hasDays(30);
        assertThat(parse("steps: []").reusesKeys()).isFalse();
        assertThat(parse("steps: []\nkeyReuse: afterEnd").reusesKeys()).isTrue();
    }

    @Test
    void onlyLiteralNamesAreReferences() {
        Definition definition = parse("""
                triggers: [{queue: in}]
                steps:
                  - send: out.${instance.id}
                  - transaction: [{call: reserve}, {sql: select 1, datasource: ledger}]
                  - request: work
                """);

        assertThat(definition.references())
                .extracting(
                        reference -> reference.kind() + " " + reference.name() + " " + reference.insideTransaction())
                .containsExactly(
                        "TRIGGER_QUEUE in false",
                        "STEP_BEAN reserve true",
                        "DATASOURCE ledger true",
                        "QUEUE work false");
    }

    @Test
    void aTriggerAsksOnlyForWhatItUses() {
        Trigger trigger = parse("""
                input: {a: string}
                triggers: [{queue: in, transacted: true, when: text != '', input: {a: "${text}"}}]
                steps: [{transaction: []}]
                """).triggers().get(0);
        Set<String> asked = new HashSet<>();

        assertThat(trigger.input(
                        name -> {
                            asked.add(name);
                            return "not json";
                        },
                        NOW))
                .isEqualTo(Map.of("a", "not json"));
        assertThat(asked).containsExactly("text");
        assertThat(trigger.input(name -> "", NOW)).isNull();
    }

    @Test
    void schedulesAreKnownByExpressionAndZone() {
        Definition definition = parse("""
                triggers: [{cron: 30  2 * * *}, {cron: 30 2 * * *}, {cron: 30 2 * * *, zone: Europe/Paris, missed: all}]
                steps: []
                """.replace("30  2 * * *", "'30  2 * * *'"));

        assertThat(definition.triggers())
                .extracting(trigger ->
                        ((Trigger.Schedule) trigger).identity() + " " + ((Trigger.Schedule) trigger).missed())
                .containsExactly("30 2 * * * UTC ONCE", "30 2 * * * UTC #2 ONCE", "30 2 * * * Europe/Paris ALL");
    }

    @Test
    void thePublishedSchemaIsCurrent() throws IOException {
        Path drawn = Files.writeString(Path.of("target/workflow.schema.json"), DefinitionSchema.json());

        assertThat(Path.of("../../docs/workflow.schema.json"))
                .as("Copy %s over it", drawn.toAbsolutePath())
                .hasSameTextualContentAs(drawn);
    }

    @Test
    void everyReferenceInTheSchemaLeadsSomewhere() {
        Object schema = Json.parse(DefinitionSchema.json());
        List<String> pointers = Pattern.compile("\"#/([^\"]+)\"")
                .matcher(DefinitionSchema.json())
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(pointers).contains("$defs/forEach", "$defs/receiveBranch").allSatisfy(pointer -> {
            Object at = schema;
            for (String key : pointer.split("/", -1)) {
                at = Values.asMap(at, pointer).get(key);
            }
            assertThat(at).isInstanceOf(Map.class);
        });
    }
}
