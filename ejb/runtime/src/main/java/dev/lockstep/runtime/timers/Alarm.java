package dev.lockstep.runtime.timers;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.Timeout;
import jakarta.ejb.Timer;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;

/**
 * The node's alarm clock: one EJB timer for the earliest due time, and a slow one that finds what other nodes left.
 * Neither is persistent, since the due times are.
 */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Alarm {
    static final Duration TICK = Duration.ofSeconds(1);

    private enum Purpose {
        TICK,
        DUE
    }

    @Resource
    TimerService timers;

    @Inject
    Dispatcher dispatcher;

    @Inject
    Chores chores;

    @PostConstruct
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void start() {
        timers.createIntervalTimer(TICK.toMillis(), TICK.toMillis(), new TimerConfig(Purpose.TICK, false));
    }

    public void ringIn(Duration delay) {
        // Rounded up: ringing early would find nothing due.
        long millis = Math.max(0, delay.plusNanos(999_999).toMillis());
        timers.createSingleActionTimer(millis, new TimerConfig(Purpose.DUE, false));
    }

    @Timeout
    void ring(Timer timer) {
        if (timer.getInfo() == Purpose.TICK) {
            chores.tick();
        }
        dispatcher.ring();
    }
}
