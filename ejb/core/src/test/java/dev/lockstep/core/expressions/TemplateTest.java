package dev.lockstep.core.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.TooLarge;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {

    @Test
    void exactlyOneExpressionKeepsItsType() {
        assertThat(Scope.SAMPLE.fill("${price}")).isEqualTo(new BigDecimal("19.99"));
        assertThat(Scope.SAMPLE.fill("${gone}")).isNull();
        assertThat(Scope.SAMPLE.fill(" ${price}")).isEqualTo(" 19.99");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            ${quantity}${quantity} => 33
            ${gone} at ${now()}: ${[1.50, 'a']} => null at 2030-01-31T23:30:00Z: [1.50,"a"]
            $${price} is ${price}, $5 {} => ${price} is 19.99, $5 {}
            <${{'a': {'b': '}'}}.a.b}> => <}>
            <${"it's" + '\\'}' + r'\\d' + '''a'}'''}> => <it's'}\\da'}>
            data: ${text} => data: ${price}
            """)
    void otherTextIsInterpolated(String template, String text) {
        assertThat(Scope.SAMPLE.fill(template)).isEqualTo(text);
    }

    @Test
    void anEscapedPlaceholderIsConstant() {
        assertThat(Template.compile("$${x}", Set.of()).isConstant()).isTrue();
        assertThat(Template.compile("${1}", Set.of()).isConstant()).isFalse();
    }

    @Test
    void problemsArePlacedInTheWholeText() {
        var refusal = catchThrowableOfType(BadExpression.class, () -> Scope.SAMPLE.fill("a ${x} b ${} c ${'}"));

        assertThat(refusal.issues()).extracting(Issue::offset).containsExactly(4, 11, 15);
        assertThat(refusal).hasMessageContaining("never closed");
    }

    @Test
    void interpolatedTextHasTheSizeLimitOfAnyValue() {
        Scope scope = new Scope(Map.of("big", "x".repeat(Limits.VALUE_SIZE / 2)));

        assertThatThrownBy(() -> scope.fill("${big}${big}${big}")).isInstanceOf(TooLarge.class);
    }
}
