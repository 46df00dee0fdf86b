package dev.lockstep.core.schedules;

import dev.lockstep.core.values.Limits;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.stream.Stream;

/**
 * A cron expression in a time zone.
 *
 * <p>Times that the clocks skip run once, at the end of the gap. A time that they show twice runs the first time only,
 * unless the expression matches every hour: that one is a rhythm, not a time of day, and keeps going through both.
 */
public final class Cron {
    /** A node that is no further behind than this is busy, not back from downtime, and has missed nothing. */
    private static final Duration BUSY = Duration.ofSeconds(5);

    /** Even under {@link Missed#SKIP}, the latest instant runs if it is no later than this. */
    private static final Duration STILL_ON_TIME = Duration.ofMinutes(1);

    private final WallClock clock;
    private final ZoneId zone;

    private Cron(WallClock clock, ZoneId zone) {
        this.clock = clock;
        this.zone = zone;
    }

    /**
     * Reads five fields, or six with the second first.
     *
     * @throws BadValue for nonsense, and for a date that never comes
     */
    public static Cron parse(String expression, ZoneId zone) {
        Cron cron = new Cron(new WallClock(expression), zone);
        cron.next(Instant.EPOCH);
        return cron;
    }

    public ZoneId zone() {
        return zone;
    }

    /** The first instant that is later than this one. */
    public Instant next(Instant after) {
        ZoneRules rules = zone.getRules();
        ZoneOffset offset = rules.getOffset(after);
        LocalDateTime from = LocalDateTime.ofEpochSecond(after.getEpochSecond() + 1, 0, offset);
        ZoneOffsetTransition change = rules.nextTransition(after.truncatedTo(ChronoUnit.SECONDS));
        while (true) {
            LocalDateTime match = clock.firstFrom(from);
            if (change == null || match.isBefore(change.getDateTimeBefore())) {
                ZoneOffsetTransition doubled = rules.getTransition(match);
                if (doubled == null || offset.equals(doubled.getOffsetBefore()) || clock.matchesEveryHour()) {
                    return match.toInstant(offset);
                }
                from = doubled.getDateTimeBefore();
            } else if (change.isGap() && match.isBefore(change.getDateTimeAfter())) {
                return change.getInstant();
            } else {
                offset = change.getOffsetAfter();
                from = change.getDateTimeAfter();
                change = rules.nextTransition(change.getInstant());
            }
        }
    }

    /** What to do about the instants after {@code lastHandled}, up to and including {@code now}. */
    public Due due(Instant lastHandled, Instant now, Missed missed) {
        List<Instant> first = firstBetween(lastHandled, now);
        if (first.isEmpty()) {
            return new Due(List.of(), List.of(), null, lastHandled);
        }
        if (missed == Missed.ALL || !first.get(0).plus(BUSY).isBefore(now)) {
            return new Due(first, List.of(), null, first.get(first.size() - 1));
        }
        Instant latest = lastBetween(lastHandled, now);
        if (missed == Missed.SKIP && latest.plus(STILL_ON_TIME).isBefore(now)) {
            return new Due(List.of(), first, latest, latest);
        }
        List<Instant> skipped = first.stream().filter(latest::isAfter).toList();
        Instant lastSkipped = skipped.isEmpty() ? null : lastBetween(lastHandled, latest.minusSeconds(1));
        return new Due(List.of(latest), skipped, lastSkipped, latest);
    }

    private List<Instant> firstBetween(Instant after, Instant through) {
        return Stream.iterate(next(after), instant -> !instant.isAfter(through), this::next)
                .limit(Limits.SCHEDULE_BATCH)
                .toList();
    }

    /** There must be one. It is found by halving, because a year may hold millions. */
    private Instant lastBetween(Instant after, Instant through) {
        long withMoreToCome = after.getEpochSecond();
        long withNoneToCome = through.getEpochSecond();
        while (withNoneToCome - withMoreToCome > 1) {
            long middle = withMoreToCome + (withNoneToCome - withMoreToCome) / 2;
            if (next(Instant.ofEpochSecond(middle)).isAfter(through)) {
                withNoneToCome = middle;
            } else {
                withMoreToCome = middle;
            }
        }
        return next(Instant.ofEpochSecond(withMoreToCome));
    }

    @Override
    public String toString() {
        return clock.toString();
    }
}
