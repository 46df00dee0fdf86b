package dev.lockstep.core.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableOptionsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {get: "${v}", key: 1}                          | must be known at deployment
            {create: t, values: "${v}"}                    | must be known at deployment
            {create: t, values: {"${v}": 1}}               | must be known at deployment
            {find: t, where: "${v}"}                       | must be known at deployment
            {find: t, orderBy: ["${v}"]}                   | must be known at deployment
            {find: t, orderBy: [{n: up}]}                  | 'asc' or 'desc'
            {find: t, where: {n: {gte: 1}}}                | There is no operator 'gte'
            {find: t, where: {n: {in: 1}}}                 | takes a list
            {find: t, limit: -1}                           | from 0 up
            {get: t, key: 1, lock: true}                   | would protect nothing
            {get: t, key: v}                               | write ${v}
            {get: t, key: [1, 2]}                          | is a map
            {delete: t}                                    | needs 'key'
            {update: t, key: 1, values: {}}                | Name the columns
            {noPersist: [{delete: t, key: 1}]}             | noPersist
            {transaction: [{get: t, key: 1}, {delay: 1h}]} | Move it out
            """)
    void aStepThatCannotWorkIsRefusedWithAdvice(String step, String advice) {
        var refusal = catchThrowableOfType(BadDefinition.class, () -> parse("vars: {v: 1}\nsteps: [" + step + "]"));

        assertThat(refusal.problems())
                .map(Problem::message)
                .singleElement()
                .asString()
                .contains(advice);
    }

    @Test
    void aTriggerNeedsOnlyTheColumnsThatItReads() {
        RowTrigger trigger = trigger("old == null || row.a > old['b c'] && has(row.d)", "${row.?e} ${[row.f.g]}");

        assertThat(trigger.tested()).containsExactlyInAnyOrder("a", "b c", "d");
        assertThat(trigger.needed()).containsExactlyInAnyOrder("a", "b c", "d", "e", "f");
    }

    @Test
    void aTriggerThatUsesTheRowWholeNeedsEveryColumn() {
        assertThat(trigger("row.a", "${row}").needed()).isNull();
        assertThat(trigger("row.a", "${row}").tested()).containsExactly("a");
        assertThat(trigger("row[row.a]", "1").tested()).isNull();
    }

    @Test
    void aTriggerKeepsItsIdentityWhileItsConditionStays() {
        assertThat(trigger("row.a  >  1", "${row.b}").identity())
                .isEqualTo(trigger("row.a > 1", "${row.c}").identity())
                .isNotEqualTo(trigger("row.a > 2", "${row.b}").identity());
    }

    private static RowTrigger trigger(String when, String input) {
        return (RowTrigger) parse("""
                        triggers: [{matches: t, when: "%s", input: {x: "%s"}}]
                        input: {x: any}
                        steps: [{log: hi}]""".formatted(when, input)).triggers().get(0);
    }

    private static Definition parse(String definition) {
        return Definition.parse("workflow: w\n" + definition, Surroundings.ANY);
    }
}
