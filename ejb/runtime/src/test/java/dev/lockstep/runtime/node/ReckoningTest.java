package dev.lockstep.runtime.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReckoningTest {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");
    private static final long SECOND = 1_000_000_000;

    private final Reckoning reckoning = new Reckoning();

    @Test
    void howeverSlowlyReadingsTravelTheTimeIsNeverAheadAndEndsCloseBehind() {
        var random = new Random(6);
        long counter = -77 * SECOND;
        for (int i = 0; i < 1000; i++) {
            long read = counter + random.nextLong(SECOND / 10);
            long answered = read + random.nextLong(SECOND / 10);
            reckoning.take(NOON.plusNanos(read), counter, answered);
            counter = answered + random.nextLong(SECOND);

            assertThat(reckoning.at(counter)).isBeforeOrEqualTo(NOON.plusNanos(counter));
        }
        assertThat(reckoning.at(counter)).isAfter(NOON.plusNanos(counter).minusMillis(1));
    }

    @Test
    void whenTheDatabasesClockIsSetBackTheTimeWaitsForIt() {
        reckoning.take(NOON, 0, 0);
        Instant before = reckoning.at(SECOND);

        reckoning.take(NOON.minusSeconds(10), SECOND, SECOND);

        assertThat(reckoning.at(5 * SECOND)).isEqualTo(before);
        assertThat(reckoning.at(14 * SECOND)).isEqualTo(before.plusSeconds(2));
    }
}
