package dev.lockstep.runtime.schedules;

import jakarta.annotation.Resource;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.Timeout;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;

/** Wakes the {@link Scheduler} at an instant. The timer is not persistent, since the schedules are. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ScheduleAlarm {
    @Resource
    TimerService timers;

    @Inject
    Scheduler scheduler;

    public void ringIn(Duration delay) {
        // The timer rounds down both the delay and the present, and ringing early would find nothing due.
        timers.createSingleActionTimer(Math.max(0, delay.toMillis() + 2), new TimerConfig(null, false));
    }

    @Timeout
    void ring() {
        scheduler.run();
    }
}
