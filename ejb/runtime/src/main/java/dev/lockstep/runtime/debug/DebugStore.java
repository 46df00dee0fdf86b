package dev.lockstep.runtime.debug;

import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Ids;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;

/** Keeps debugging runs in the database, and deletes those that have expired. */
@ApplicationScoped
public class DebugStore implements Chore {
    private static final Duration KEPT = Duration.ofHours(1);

    @Inject
    Database database;

    @Inject
    EngineClock clock;

    DebugRun add(String author, DebugRun.Setup setup, DebugRun.Progress progress) {
        DebugRun run = new DebugRun(InstanceId.next(), author, 0, clock.now().plus(KEPT), setup, progress);
        database.update(
                "insert into lockstep.debug_run (id, author, revision, expires_at, setup, progress)"
                        + " values (?, ?, 0, ?, ?, ?)",
                run.id(),
                author,
                run.expiresAt(),
                RunFormat.write(setup),
                RunFormat.write(progress));
        return run;
    }

    /** Another author's run is not said to exist. */
    DebugRun get(DebugHandle handle) {
        UUID id = Ids.parse(handle.id());
        DebugRun run = id == null
                ? null
                : database.first(
                        "select * from lockstep.debug_run where id = ? and author = ? and expires_at > now()",
                        row -> new DebugRun(
                                new InstanceId(id),
                                handle.author(),
                                row.getLong("revision"),
                                Objects.requireNonNull(Columns.instant(row, "expires_at")),
                                RunFormat.setup(row.getBytes("setup")),
                                RunFormat.progress(row.getBytes("progress"))),
                        id,
                        handle.author());
        if (run == null) {
            throw Refusal.notFound("You have no debugging run with the id " + Values.quote(handle.id())
                    + ". A run expires " + Durations.format(KEPT) + " after it last moved; start a new one.");
        }
        Long expected = handle.ifRevision();
        if (expected != null && expected != run.revision()) {
            throw new Refusal(
                    Refusal.Kind.STALE,
                    "The debugging run is at revision %d, not %d.".formatted(run.revision(), expected));
        }
        return run;
    }

    /** Only one of two calls that began at one revision can save. A live unit commits with its save, and so once. */
    DebugRun save(DebugRun run, DebugRun.Progress progress) {
        DebugRun next = new DebugRun(
                run.id(), run.author(), run.revision() + 1, clock.now().plus(KEPT), run.setup(), progress);
        int saved = database.update(
                "update lockstep.debug_run set revision = ?, expires_at = ?, progress = ? where id = ? and revision = ?",
                next.revision(),
                next.expiresAt(),
                RunFormat.write(progress),
                run.id(),
                run.revision());
        if (saved == 0) {
            throw Refusal.conflict("Another call has moved or ended this debugging run meanwhile. Read it again.");
        }
        return next;
    }

    void remove(DebugRun run) {
        database.update("delete from lockstep.debug_run where id = ?", run.id());
    }

    @Override
    public void run() {
        database.update("delete from lockstep.debug_run where expires_at <= now()");
    }

    @Override
    public Duration period() {
        return Duration.ofMinutes(1);
    }
}
