package dev.lockstep.runtime.node;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reckons the database's time from readings of its clock and from a steady counter of nanoseconds. The result lags by
 * the quickest way back that a reading has taken, and is not ahead. It stands still rather than run backwards.
 */
final class Reckoning {
    private final AtomicLong latest = new AtomicLong(Long.MIN_VALUE);

    /** The database's time less the counter's, in microseconds. */
    private volatile long offset = Long.MIN_VALUE;

    /** The database read its clock at some moment between the two counts. */
    synchronized void take(Instant reading, long askedNanos, long answeredNanos) {
        long micros = TimeUnit.SECONDS.toMicros(reading.getEpochSecond()) + reading.getNano() / 1000;
        long least = micros - Math.floorDiv(answeredNanos, 1000) - 1;
        long most = micros - Math.floorDiv(askedNanos, 1000);
        if (offset < least || offset > most) {
            offset = least;
        }
    }

    /** Needs a reading first. */
    Instant at(long nanos) {
        long micros = latest.accumulateAndGet(Math.floorDiv(nanos, 1000) + offset, Math::max);
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
