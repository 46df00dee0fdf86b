package dev.lockstep.core.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.values.TooLarge;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluationLimitsTest {

    @Test
    void aHundredThousandItemsCanBeMadeMappedSortedAndSummed() {
        assertThat(Scope.SAMPLE.evaluate(
                        "lists.range(100000).map(n, {'id': n, 'cost': n * 0.5}).sortBy(r, -r.id).map(r, r.cost).sum()"))
                .isEqualTo(new BigDecimal("2499975000.0"));
    }

    @Test
    void readingOneItemOfALargeListCostsNoMoreThanOfASmallOne() {
        Scope scope = new Scope(Map.of("items", Scope.SAMPLE.evaluate("lists.range(100000)")));

        assertThat(scope.evaluate("items.all(n, items[n] == n && size(items) == 100000)"))
                .isEqualTo(true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {".map(s, s + s)", ".map(s, [s, s])", ".map(s, {'a': s, 'b': s})", ".map(s, s.replace('a', s))"})
    void doublingStopsAtTheSizeLimit(String step) {
        assertThatThrownBy(() -> Scope.SAMPLE.evaluate("['aaaaaaaaaa']" + step.repeat(40)))
                .isInstanceOf(TooLarge.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lists.range(9223372036854775807)",
                "cel.bind(r, lists.range(10000), r.all(a, r.all(b, true))) || true",
                "lists.range(100000).map(n, lists.range(100000))",
                "lists.range(100000).exists(n, gone.x)",
                "1e999 * 1e999",
                "decimal('1e999999999')",
                "'a'.matches('((a{1000}){1000}){1000}')"
            })
    void runawayWorkStopsAtALimit(String source) {
        assertThatThrownBy(() -> Scope.SAMPLE.evaluate(source)).isInstanceOf(TooLarge.class);
    }

    @Test
    void anExpressionNestedTooDeeplyIsRefused() {
        assertThatThrownBy(() -> Scope.SAMPLE.evaluate("(".repeat(5000) + "1" + ")".repeat(5000)))
                .isInstanceOf(BadExpression.class)
                .hasMessageContaining("limit of 100 levels");
    }
}
