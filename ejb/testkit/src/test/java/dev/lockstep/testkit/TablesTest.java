package dev.lockstep.testkit;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesTest {
    private final TestEngine engine = new TestEngine();
    private final TestTable parts = engine.table("part", "id")
            .insert(Map.of("name", "bolt", "stock", 5))
            .insert(Map.of("name", "nut", "stock", 1))
            .insert(Map.of("name", "50% washer"));

    @Test
    void onlyAnIssueThatIsStillOpenAtItsTimeIsEscalated() {
        var issues = engine.table("issue", "id");
        var followUps = engine.table("follow_up", "id");
        engine.deploy(Path.of("../../examples/issue-escalation/escalate-issue.yaml"));
        for (String subject : List.of("Leak", "Draught")) {
            issues.insert(Map.of(
                    "subject",
                    subject,
                    "active",
                    true,
                    "escalate_at",
                    engine.now().plus(ofHours(4))));
        }
        engine.advance(ofHours(1));
        issues.update(1, Map.of("active", false));
        engine.advance(ofHours(3));

        assertThat(followUps.rows()).extracting(row -> row.get("subject")).containsExactly("Still open - Draught");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            where: {stock: {lt: 5}} => [2]
            where: {stock: null} => [3]
            where: {stock: {ne: 5}} => [2, 3]
            where: {name: {in: [nut, bolt]}, stock: {ge: 1.5}} => [1]
            where: {name: {like: '%t'}} => [1, 2]
            where: {name: {like: '__\\%%'}} => [3]
            orderBy: [stock desc], limit: 2 => [3, 1]
            """)
    void findFiltersAndOrdersAsTheDatabaseWould(String options, String ids) {
        var search = engine.start("{workflow: search, vars: {rows: null}, steps: [{find: part, into: rows, " + options
                + "}], output: {ids: '${rows.map(row, row.id)}'}}");

        assertThat(search.output().get("ids")).hasToString(ids);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            {delete: part, key: 9} => data.notFound
            {update: part, key: 2, values: {stock: 0}, expect: {stock: 7}} => data.conflict
            {create: part, values: {id: 2}} => data.constraint
            """)
    void aFailedTransactionLeavesTheRowsAndFiresNoTrigger(String step, String error) {
        var watchers = engine.deploy("{workflow: watch, triggers: [{created: part}], steps: [{log: seen}]}");
        var before = parts.rows();
        var change =
                engine.start("{workflow: change, steps: [{transaction: [{update: part, key: 1, values: {stock: 0}}, "
                        + "{create: part, values: {name: pin}}, " + step + "]}]}");

        assertThat(change.error().type()).isEqualTo(error);
        assertThat(parts.rows()).isEqualTo(before);
        assertThat(watchers.instances()).isEmpty();
    }

    @Test
    void aConditionThatComparesWithTheOldRowFiresAtEveryRise() {
        var rises = engine.deploy("""
                workflow: rise
                triggers: [{matches: part, when: old != null && row.stock > old.stock}]
                steps: [{log: up}]
                """);
        parts.insert(Map.of("stock", 9));
        List.of(6, 7, 1).forEach(stock -> parts.update(1, Map.of("stock", stock)));

        assertThat(rises.instances()).hasSize(2);
    }

    @Test
    void aColumnThatWasNullCanComeToMatch() {
        var low =
                engine.deploy("{workflow: low, triggers: [{matches: part, when: row.stock < 3}], steps: [{log: low}]}");
        parts.update(3, Map.of("stock", 2));

        assertThat(low.instances()).hasSize(1);
    }

    @Test
    void aMatchesTriggerFiresWhenItsConditionBecomesTrue() {
        var reorders = engine.deploy("""
                workflow: reorder
                triggers:
                  - matches: part
                    when: row.stock != null && row.stock < 3
                    existing: true
                    input: {name: '${row.name}'}
                input: {name: string}
                steps: [{log: '${name}'}]
                """);
        parts.update(1, Map.of("stock", 2)).update(1, Map.of("stock", 1));

        assertThat(reorders.instances()).flatMap(TestInstance::logs).containsExactly("nut", "bolt");
        assertThat(parts.row(1)).containsEntry("stock", 1L);
    }
}
