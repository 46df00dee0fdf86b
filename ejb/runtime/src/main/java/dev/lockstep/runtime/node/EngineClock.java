package dev.lockstep.runtime.node;

import dev.lockstep.runtime.storage.Lifeline;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.OffsetDateTime;

/**
 * The time as workflows see it: the database's, to the microsecond, so that all nodes agree whatever their own clocks
 * say. It is read every second and reckoned in between, so asking costs no statement.
 */
@ApplicationScoped
public class EngineClock implements Chore {
    private static final long JUMP_MILLIS = 250;

    private final Reckoning reckoning = new Reckoning();

    /** The machine's clock less its counter, at the last reading. */
    private volatile long gapMillis;

    @Inject
    Lifeline database;

    public Instant now() {
        // The counter stands still while the machine sleeps. That shows as a jump of its clock, as does setting it.
        if (Math.abs(gapMillis() - gapMillis) > JUMP_MILLIS) {
            run();
        }
        return reckoning.at(System.nanoTime());
    }

    @Override
    public void run() {
        long gap = gapMillis();
        long asked = System.nanoTime();
        OffsetDateTime reading =
                database.first("select clock_timestamp()", row -> row.getObject(1, OffsetDateTime.class));
        reckoning.take(reading.toInstant(), asked, System.nanoTime());
        gapMillis = gap;
    }

    private static long gapMillis() {
        return System.currentTimeMillis() - System.nanoTime() / 1_000_000;
    }
}
