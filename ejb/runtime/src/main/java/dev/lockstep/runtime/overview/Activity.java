package dev.lockstep.runtime.overview;

import dev.lockstep.runtime.instances.Entry;
import dev.lockstep.runtime.instances.Journal;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Starts, ends and faults over time. A node counts its commits in memory and adds them to the database every second, so
 * a turn pays for no statement, and a node that stops loses its last second.
 */
@ApplicationScoped
public class Activity implements Chore {
    public enum Span {
        /** 60 buckets of a minute. */
        HOUR(Duration.ofMinutes(1), 60),
        /** 48 buckets of half an hour. */
        DAY(Duration.ofMinutes(30), 48);

        private final long seconds;
        private final int buckets;

        Span(Duration bucket, int buckets) {
            this.seconds = bucket.toSeconds();
            this.buckets = buckets;
        }

        public Duration bucket() {
            return Duration.ofSeconds(seconds);
        }
    }

    public record Bucket(Instant from, long starts, long ends, long faults) {}

    private final AtomicLong starts = new AtomicLong();
    private final AtomicLong ends = new AtomicLong();
    private final AtomicLong faults = new AtomicLong();

    @Inject
    Database database;

    /** Told of each turn that has committed. */
    public void count(Journal journal) {
        for (Entry entry : journal.entries()) {
            switch (entry.type()) {
                case "started" -> starts.incrementAndGet();
                case "completed", "cancelled", "terminated" -> ends.incrementAndGet();
                case "faulted" -> faults.incrementAndGet();
                default -> {}
            }
        }
    }

    /** Oldest first, with no gaps. The last bucket is still filling. */
    public List<Bucket> over(Span span) {
        return database.list(
                """
                with span (width) as (select make_interval(secs => ?))
                select since, sums.* from span, generate_series(?, 0, -1) back,
                    lateral (select date_bin(width, now(), 'epoch') - back * width) bucket (since),
                    lateral (select sum(starts), sum(ends), sum(faults) from lockstep.activity
                             where minute >= since and minute < since + width) sums
                order by since
                """,
                row -> new Bucket(
                        Objects.requireNonNull(Columns.instant(row, "since")),
                        row.getLong(2),
                        row.getLong(3),
                        row.getLong(4)),
                span.seconds,
                span.buckets - 1);
    }

    @Override
    public synchronized void run() {
        long started = starts.get();
        long ended = ends.get();
        long faulted = faults.get();
        if (started + ended + faulted == 0) {
            return;
        }
        database.update("""
                with old as (delete from lockstep.activity where minute < now() - interval '25 hours')
                insert into lockstep.activity as a values (date_trunc('minute', now()), ?, ?, ?)
                on conflict (minute) do update
                set starts = a.starts + excluded.starts, ends = a.ends + excluded.ends, faults = a.faults + excluded.faults
                """, started, ended, faulted);
        starts.addAndGet(-started);
        ends.addAndGet(-ended);
        faults.addAndGet(-faulted);
    }
}
