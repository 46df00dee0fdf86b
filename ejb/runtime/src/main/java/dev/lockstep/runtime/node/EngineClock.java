package dev.lockstep.runtime.node;

import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The time as workflows see it, to the microsecond as PostgreSQL keeps it. */
@ApplicationScoped
public class EngineClock {

    public Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }
}
