package dev.lockstep.core.values;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {

    @Test
    void digitsOrderAndAccentsSurviveARoundTrip() {
        String json = "{\"z\":1.10,\"a\":[null,true,-7,92233720368547758070],\"é\":\"😀\\n\"}";

        assertThat(Json.write(Json.parse(("\uFEFF" + json + "\r\n").getBytes(UTF_8))))
                .isEqualTo(json);
    }

    @Test
    void numbersAreWrittenPlainAndTimesAsIso8601() {
        assertThat(Json.write(
                        List.of(new BigDecimal("1E-8"), Json.parse("1e3"), 1, Duration.ofMinutes(90), Instant.EPOCH)))
                .isEqualTo("[0.00000001,1000,1,\"PT1H30M\",\"1970-01-01T00:00:00Z\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            {"a": 1, "a": 2} => column 10: the key 'a' is given twice
            {} {} => more text after the value
            {"a": [1 => ends too early
            [1} => not valid JSON at line 1
            [NaN] => 'NaN'.
            "\\ud83d" => half of a Unicode surrogate pair
            1e999999999 => past the limit
            1e-1001 => past the limit
            ' ' => empty
            """)
    void badJsonIsRefusedWithItsCause(String json, String message) {
        assertThatThrownBy(() -> Json.parse(json)).isInstanceOf(BadValue.class).hasMessageContaining(message);
    }

    @Test
    void anotherEncodingIsRefusedAndNotGuessed() {
        assertThatThrownBy(() -> Json.parse("\"é\"".getBytes(ISO_8859_1))).hasMessageContaining("not valid UTF-8");
    }

    @Test
    void jsonPastALimitIsRefused() {
        assertThatThrownBy(() -> Json.parse("[".repeat(100_000))).isInstanceOf(TooLarge.class);
        assertThatThrownBy(() -> Json.parse("1".repeat(1_000_000))).isInstanceOf(TooLarge.class);
        assertThatThrownBy(() -> Json.parse("[" + "0,".repeat(3_000_000) + "0]"))
                .isInstanceOf(TooLarge.class);
    }

    @Test
    void theDeepestValueCanStillBeWrittenInsideAnEnvelope() {
        String deepest = "[".repeat(Limits.NESTING) + "]".repeat(Limits.NESTING);
        Object envelope = Map.of("variables", Map.of("v", Json.parse(deepest)));

        assertThat(Json.write(envelope)).contains(deepest);
        assertThat(ValueCodec.decode(ValueCodec.encode(envelope))).isEqualTo(envelope);
    }
}
