package dev.lockstep.core.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueCodecTest {

    @Test
    void theStoredFormatNeverChanges() {
        Object value = Values.of(Arrays.asList(
                null,
                true,
                -1,
                new BigDecimal("1.50"),
                "é",
                Instant.ofEpochSecond(1, 2),
                LocalDate.ofEpochDay(3),
                Duration.ofSeconds(4),
                Map.of("k", false),
                Map.of("k", 0)));
        String stored = "1414" + "00" + "04" + "0601" + "0804ac02" + "0c04c3a9" + "0e0204" + "1006" + "120800"
                + "1602026b02" + "1602010600";

        assertThat(HexFormat.of().formatHex(ValueCodec.encode(value))).isEqualTo(stored);
        assertThat(ValueCodec.decode(HexFormat.of().parseHex(stored))).isEqualTo(value);
    }

    @Test
    void everyValueKeepsItsTypeAndDigits() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            Object value = Values.of(any(random, 4));
            Object read = ValueCodec.decode(ValueCodec.encode(value));

            assertThat(read).isEqualTo(value);
            assertThat(Json.write(read)).isEqualTo(Json.write(value));
            assertThat(Values.size(read)).isEqualTo(Values.size(value));
        }
    }

    @Test
    void damagedBytesGiveAValueOrAClearErrorAndCutOnesAlwaysAnError() {
        Random random = new Random(2);
        for (int round = 0; round < 5000; round++) {
            byte[] bytes = ValueCodec.encode(any(random, 3));
            byte[] cut = Arrays.copyOf(bytes, random.nextInt(bytes.length));
            assertThatThrownBy(() -> ValueCodec.decode(cut)).isInstanceOf(BadValue.class);

            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                ValueCodec.decode(bytes);
            } catch (BadValue e) {
                assertThat(e).hasMessageContaining("damaged");
            }
        }
    }

    @Test
    void aClaimedLengthIsNotTrusted() {
        ValueWriter out = new ValueWriter();
        out.writeLong(Tag.LIST);
        out.writeLong(Integer.MAX_VALUE);

        assertThatThrownBy(() -> ValueCodec.decode(out.toBytes())).hasMessageContaining("damaged");
    }

    private static Object any(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 8 : 12)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> random.nextLong() >> random.nextInt(64);
            case 3 -> new BigDecimal(new BigInteger(random.nextInt(130), random).negate(), random.nextInt(40));
            case 4 -> "a\0é😀".repeat(random.nextInt(30));
            case 5 -> Instant.ofEpochSecond(random.nextInt(), random.nextInt());
            case 6 -> LocalDate.ofEpochDay(random.nextInt(200_000) - 100_000);
            case 7 -> Duration.ofNanos(random.nextLong());
            case 8, 9 ->
                Stream.generate(() -> any(random, depth - 1))
                        .limit(random.nextInt(5))
                        .toList();
            default -> {
                Map<String, Object> map = new LinkedHashMap<>();
                random.ints(3, 0, 6).forEach(key -> map.put("k".repeat(key), any(random, depth - 1)));
                yield map;
            }
        };
    }
}
