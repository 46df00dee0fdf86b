package dev.lockstep.core.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FormTest {
    private final Form form = new Form(List.of(
            new Field("amount", Type.DECIMAL, true, null),
            new Field("due", Type.DATE, true, null),
            new Field("patience", Type.DURATION, false, Duration.ofHours(4)),
            new Field("note", Type.STRING, false, null)));

    @Test
    void inputGetsItsDeclaredTypesOrderAndDefaults() {
        assertThat(form.accept(Map.of("due", "2030-01-31", "amount", 5)))
                .containsExactly(
                        entry("amount", new BigDecimal("5")),
                        entry("due", LocalDate.of(2030, 1, 31)),
                        entry("patience", Duration.ofHours(4)),
                        entry("note", null));
    }

    @Test
    void oneErrorNamesEveryBadField() {
        assertThatThrownBy(() -> form.accept(Map.of("amuont", 5, "due", "31/01/2030", "note", 7)))
                .hasMessageContainingAll(
                        "'amount' is required",
                        "'31/01/2030' is not a date",
                        "Expected a string, but found the int 7",
                        "no field 'amuont'. Did you mean 'amount'?");
    }

    @Test
    void anIntIsNeverMadeByRounding() {
        assertThat(Type.INT.coerce(new BigDecimal("3.0"))).isEqualTo(3L);
        assertThatThrownBy(() -> Type.INT.coerce(new BigDecimal("3.5"))).isInstanceOf(BadValue.class);
        assertThatThrownBy(() -> Type.INT.coerce(Json.parse("18446744073709551616")))
                .isInstanceOf(BadValue.class);
    }

    @Test
    void aFormSurvivesBeingStoredAsJson() {
        assertThat(Form.fromValue(Json.parse(Json.write(form.toValue())))).isEqualTo(form);
    }
}
