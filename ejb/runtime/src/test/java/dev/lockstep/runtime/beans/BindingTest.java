package dev.lockstep.runtime.beans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.api.StepContext;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import jakarta.inject.Named;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BindingTest {
    enum Size {
        SMALL,
        LARGE
    }

    record Line(String sku, int quantity, BigDecimal price, Size size) {
        Line {
            if (quantity < 0) {
                throw new IllegalArgumentException("a quantity cannot be negative");
            }
        }
    }

    record Order(
            UUID id,
            List<Line> lines,
            Instant placed,
            LocalDate due,
            Duration patience,
            YearMonth period,
            Optional<String> note,
            Map<String, Object> extra) {}

    public static class Customer {
        private String name;

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }
    }

    interface Generic<T> {
        void many(List<T> items);
    }

    interface Steps extends Generic<Line> {
        void order(Order order);

        void customer(StepContext context, Customer customer);

        void scalar(long count);

        void several(String sku, @Named("n") int quantity, Optional<Duration> wait);

        void anything(Object value);

        void nothing();
    }

    private final Binder binder = new Binder();

    @Test
    void aRecordComesBackWithEveryDigitAndType() {
        Object with = Values.of(Map.of(
                "id", "0b9d3c1e-7a4f-4a52-9d55-0c6f2f1d8e11",
                "lines", List.of(Map.of("sku", "é", "quantity", 3, "price", new BigDecimal("19.90"), "size", "LARGE")),
                "placed", Instant.parse("2030-01-31T09:30:00.123456789Z"),
                "due", LocalDate.parse("2030-02-01"),
                "patience", Duration.ofMinutes(90),
                "period", "2030-01",
                "note", "fragile",
                "extra", Map.of("big", new BigDecimal("0.1000000000000000000000001"), "at", Instant.EPOCH, "n", 1)));

        Order order = (Order) bind("order", with)[0];

        assertThat(order.lines()).containsExactly(new Line("é", 3, new BigDecimal("19.90"), Size.LARGE));
        assertThat(order.extra()).containsEntry("at", Instant.EPOCH).containsEntry("n", 1L);
        assertThat(binder.toValue(order)).isEqualTo(with);
    }

    @Test
    void timesMayBeTextAndAWholeDecimalMayBeAnInt() {
        Order order = (Order) bind("order", Json.parse("""
                {"placed": "2030-01-31T10:30:00+01:00", "patience": "1h30m", "lines": [{"quantity": 2.0, "price": 5}]}"""))[0];

        assertThat(order.placed()).isEqualTo("2030-01-31T09:30:00Z");
        assertThat(order.patience()).isEqualTo(Duration.ofMinutes(90));
        assertThat(order.lines()).containsExactly(new Line(null, 2, new BigDecimal("5"), null));
        assertThat(order.note()).isEmpty();
    }

    @Test
    void aBeanBindsThroughItsSettersAndGetters() {
        Object customer = bind("customer", Map.of("name", "Zoë"))[1];

        assertThat(binder.toValue(customer)).isEqualTo(Map.of("name", "Zoë"));
    }

    @Test
    void anInheritedTypeVariableIsWhatTheBeanClassMakesIt() {
        assertThat(bind("many", Json.parse("[{\"quantity\": 1}]"))[0])
                .isEqualTo(List.of(new Line(null, 1, null, null)));
    }

    @Test
    void aScalarIsGivenBareOrByItsName() {
        assertThat(bind("scalar", 7L)).containsExactly(7L);
        assertThat(bind("scalar", Map.of("count", 7L))).containsExactly(7L);
        assertThat(bind("anything", null)).containsExactly((Object) null);
    }

    @Test
    void severalParametersBindByName() {
        assertThat(bind("several", Map.of("n", 2L, "sku", "A"))).containsExactly("A", 2, Optional.empty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            order   | {"lines": [{"quantity": 1.5}]}             | 'with.lines[0].quantity': Expected an int, but found the decimal 1.5.
            order   | {"lines": [{"quantity": 3000000000}]}      | 'with.lines[0].quantity': Expected an int from -2147483648 to 2147483647, but found 3000000000.
            order   | {"lines": [{"quantity": "1"}]}             | 'with.lines[0].quantity': Expected an int, but found the string '1'.
            order   | {"lines": [{"sku": "A"}]}                  | 'with.lines[0].quantity': It is missing or null, which a Java primitive cannot be.
            order   | {"lines": [{"quantity": 1, "size": "XL"}]} | 'with.lines[0].size': Expected one of [SMALL, LARGE], but found the string 'XL'.
            order   | {"lines": [{"quantity": 1, "prise": 1}]}   | 'with.lines[0].prise': Line has no such field. Did you mean 'price'?
            order   | {"lines": [{"quantity": -1}]}              | 'with.lines[0]': java.lang.IllegalArgumentException: a quantity cannot be negative
            order   | {"lines": {"sku": "A"}}                    | 'with.lines': Expected a list, but found a map.
            order   | {"due": "tomorrow"}                        | 'with.due': 'tomorrow' is not a date. Write it as in 2030-01-31.
            order   | 5                                          | 'with': Expected a map with the fields of Order, but found the int 5.
            order   | null                                       | 'with' is missing or null. Give it, or make the parameter an Optional.
            scalar  | true                                       | 'with': Expected an int, but found the bool true.
            several | {"sku": "A"}                               | 'with.n' is missing. Give it, or make the parameter an Optional.
            several | {"sku": [], "n": 1}                        | 'with.sku': Expected a string, but found a list.
            several | {"sky": "A", "n": 1}                       | It has no parameter 'sky'. Did you mean 'sku'?
            nothing | {"a": 1}                                   | It has no parameter 'a'.
            """)
    void wrongInputIsRefusedNamingTheField(String method, String with, String message) {
        assertThatThrownBy(() -> bind(method, Json.parse(with)))
                .isInstanceOf(BadValue.class)
                .hasMessage(message);
    }

    @Test
    void aDoubleBecomesTheDecimalThatWasMeant() {
        assertThat(binder.toValue(List.of(0.1, 0.1f, 3)))
                .isEqualTo(List.of(new BigDecimal("0.1"), new BigDecimal("0.1"), 3L));
    }

    @Test
    void aResultThatIsNoValueIsRefused() {
        List<Object> loop = new ArrayList<>();
        loop.add(List.of(loop));

        assertThatThrownBy(() -> binder.toValue(loop)).hasMessageContaining("holds itself");
        assertThatThrownBy(() -> binder.toValue(Map.of("lock", new Object())))
                .hasMessageStartingWith("'lock': A java.lang.Object cannot be a workflow value.");
        assertThatThrownBy(() -> binder.toValue(List.of(Double.NaN))).hasMessageContaining("'NaN' is not a number");
    }

    private Object[] bind(String name, Object with) {
        Method method = Arrays.stream(Steps.class.getMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return new Arguments(binder, Steps.class, method).bind(with, null);
    }
}
