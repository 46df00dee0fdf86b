package dev.lockstep.it.crashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.transactions.Gate;
import dev.lockstep.it.transactions.Probes;
import dev.lockstep.it.transactions.Story;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.asset.StringAsset;

/** Turns each JMS input into a row in two databases and an output message, and can be stopped within that commit. */
final class Relay {
    private final Story story;
    private final Db first;
    private final Db second;
    private final Map<String, Parked> inputs = new LinkedHashMap<>();

    private record Parked(Point point, Gate gate) {}

    /** No key and no constraint: nothing but the transaction keeps an input from counting twice. */
    Relay(Story story) {
        this.first = story.server().db();
        this.second = story.second();
        this.story = story.deploy("""
                input: {label: string, point: string, gate: string, pause: duration}
                steps:
                  - delay: ${pause}
                  - transaction:
                      - {call: layTripwire, with: {here: FIRST, point: "${point}", gate: "${gate}"}}
                      - {sql: insert into NAME values (:label), params: {label: "${label}"}}
                      - {call: layTripwire, with: {here: BETWEEN_DATABASES, point: "${point}", gate: "${gate}"}}
                      # Through a bean, since a datasource that a step names may join ahead of every tripwire.
                      - call: askDatabase
                        with: {datasource: second, query: "insert into NAME values ('${label}') returning label"}
                      - {call: layTripwire, with: {here: AFTER_DATABASES, point: "${point}", gate: "${gate}"}}
                      - {send: NAME, body: "${label}"}
                """);
    }

    static Archive<?> beans(String name) {
        return Archives.jar(name, Tripwire.class, Point.class, Probes.class, Gate.class)
                .addAsManifestResource(
                        new StringAsset("Dependencies: org.jboss.jts, org.jboss.jboss-transaction-spi\n"),
                        "MANIFEST.MF");
    }

    /** In the transaction that consumes the input. */
    void park(Point point) {
        park(point.name(), point, "0s");
    }

    /** In a later transaction, which the engine itself begins. */
    void parkAfterATimer(Point point) {
        park(point + " after a timer", point, "10ms");
    }

    void release() {
        inputs.values().forEach(parked -> parked.gate().open());
    }

    void assertSettled() {
        story.assertEverywhere(inputs.keySet().toArray(String[]::new));
        assertThat(first.prepared()).isEmpty();
        assertThat(second.prepared()).isEmpty();
        assertThat(first.column("SELECT status FROM lockstep.instance WHERE workflow = ?", story.name()))
                .hasSize(inputs.size())
                .containsOnly("completed");
    }

    /** @param undecidedRuns how often those ran that were stopped before the decision; the others ran once */
    void assertRuns(int undecidedRuns) {
        inputs.forEach((label, parked) ->
                assertThat(parked.gate().arrivals()).as(label).isEqualTo(parked.point().decided ? 1 : undecidedRuns));
    }

    private void park(String label, Point point, String pause) {
        int preparedInFirst = first.prepared().size() + point.preparedInFirst;
        int preparedInSecond = second.prepared().size() + point.preparedInSecond;
        Gate gate = Gate.closed();
        inputs.put(label, new Parked(point, gate));

        var input = Map.of("label", label, "point", point, "gate", gate.path(), "pause", pause);
        story.server().jms().send(Jms.INBOX, input, Map.of("workflow", story.name()));
        Story.awaitArrivals(gate, 1);

        assertThat(first.prepared()).as(label).hasSize(preparedInFirst);
        assertThat(second.prepared()).as(label).hasSize(preparedInSecond);
        assertThat(story.rows().contains(label)).as(label).isEqualTo(point.decided && point.preparedInFirst == 0);
    }
}
