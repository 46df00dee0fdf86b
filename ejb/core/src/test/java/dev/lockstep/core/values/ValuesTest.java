package dev.lockstep.core.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {

    @Test
    void javaObjectsBecomeTheNearestValues() {
        Object[] java = {
            1,
            0.1,
            0.1f,
            BigInteger.TEN,
            'c',
            Type.INT,
            new UUID(0, 1),
            new int[] {2},
            OffsetDateTime.parse("1970-01-01T01:00+01:00")
        };

        assertThat(Values.of(java))
                .isEqualTo(List.of(
                        1L,
                        new BigDecimal("0.1"),
                        new BigDecimal("0.1"),
                        10L,
                        "c",
                        "INT",
                        "00000000-0000-0000-0000-000000000001",
                        List.of(2L),
                        Instant.EPOCH));
    }

    @Test
    void whatHasNoValueIsRefused() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);

        assertThatThrownBy(() -> Values.of(cycle)).isInstanceOf(TooLarge.class);
        assertThatThrownBy(() -> Values.of(Double.NaN)).hasMessageContaining("'NaN' is not a number");
        assertThatThrownBy(() -> Values.of(new Object())).hasMessageContaining("java.lang.Object");
    }

    @Test
    void aValueIsCutOffFromTheObjectItWasMadeFrom() {
        List<Object> items = new ArrayList<>(List.of(1));
        Map<String, Object> value = Values.map(Map.of("items", items));
        items.add(2);

        assertThat(Values.with(value, "more", 3)).containsExactly(entry("items", List.of(1L)), entry("more", 3L));
        assertThat(value).isEqualTo(Map.of("items", List.of(1L)));
        assertThatThrownBy(value::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThat(Values.of(value)).isSameAs(value);
    }

    @Test
    void sharedPartsCountEachTimeTheyOccur() {
        assertThatThrownBy(() -> {
                    Object value = "x";
                    for (int i = 0; i < 60; i++) {
                        value = Values.of(List.of(value, value));
                    }
                })
                .isInstanceOf(TooLarge.class)
                .hasMessageContaining("16 MB");
    }

    @Test
    void listsThatGrowFromTheSameListDoNotSeeEachOther() {
        List<Object> base = Values.concat(List.of(1, 2, 3), List.of(4));
        List<Object> first = Values.concat(base, List.of("a"));
        List<Object> second = Values.concat(base, List.of("b"));

        assertThat(base).containsExactly(1L, 2L, 3L, 4L);
        assertThat(first).containsExactly(1L, 2L, 3L, 4L, "a");
        assertThat(second).containsExactly(1L, 2L, 3L, 4L, "b");
        assertThat(Values.size(first)).isEqualTo(Values.size(Values.of(new ArrayList<>(first))));
    }

    @Test
    void growingAListItemByItemCopiesEachItemOnlyAFewTimes() {
        List<Object> list = Values.list(List.of());
        long copied = 0;
        for (int i = 0; i < 100_000; i++) {
            copied += Values.concatCost(list, List.of(i));
            list = Values.concat(list, List.of(i));
        }

        assertThat(copied).isLessThan(500_000);
        assertThat(list).hasSize(100_000).endsWith(99_999L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1, "b": [2.50]} | {"b": [2.5], "a": 1.0} | true
            0                     | 0.000                  | true
            1e30                  | 1000000000000000000000000000000.0 | true
            1                     | "1"                    | false
            {"a": null}           | {"b": null}            | false
            ["ab", "c"]           | ["a", "bc"]            | false
            [1, 2]                | [2, 1]                 | false
            """)
    void fingerprintsAgreeWithEquality(String left, String right, boolean equal) {
        Object a = Json.parse(left);
        Object b = Json.parse(right);

        assertThat(Values.equal(a, b)).isEqualTo(equal);
        assertThat(Arrays.equals(Values.fingerprint(a), Values.fingerprint(b))).isEqualTo(equal);
    }

    @ParameterizedTest
    @CsvSource({
        "250ms,250ms",
        "90s,1m30s",
        "1h 30m,1h30m",
        "1.5h,1h30m",
        "-3d,-3d",
        "PT36H,1d12h",
        "P2W,14d",
        "-PT0.5S,-500ms",
        "0,0s"
    })
    void durationsAreReadInEitherFormAndWrittenShort(String written, String shortForm) {
        assertThat(Durations.format(Durations.parse(written))).isEqualTo(shortForm);
        assertThat(Durations.parse(shortForm)).isEqualTo(Durations.parse(written));
    }

    @ParameterizedTest
    @CsvSource({
        "'',not a duration",
        "5,not a duration",
        "3 days,not a duration",
        "1h-5m,not a duration",
        "P1M,no fixed length",
        "99999999999999999999d,longer than"
    })
    void aBadDurationIsRefused(String written, String message) {
        assertThatThrownBy(() -> Durations.parse(written))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(message);
    }
}
