package dev.lockstep.runtime.bulk;

import dev.lockstep.core.language.Texts;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Ids;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The tables of jobs. Whoever moves a job on holds its row, so nodes take turns at it. */
@ApplicationScoped
class BulkStore {
    private static final int LISTED_REFUSALS = 100;
    private static final int LONGEST_REASON = 2000;

    @Inject
    Database database;

    BulkJob create(BulkRequest request, String actor) {
        byte[] stored = request.encode();
        // Tried now, since a job that cannot be read back would fail whoever lists the jobs.
        BulkRequest.decode(stored);
        return Objects.requireNonNull(database.first("""
                with old as (delete from lockstep.bulk_job where ended_at < now() - interval '30 days')
                insert into lockstep.bulk_job (id, created_at, status, created_by, request)
                values (?, now(), 'listing', ?, ?) returning *
                """, BulkJob::read, Ids.next(), actor, stored));
    }

    @Nullable
    BulkJob read(UUID id) {
        return database.first("select * from lockstep.bulk_job where id = ?", BulkJob::read, id);
    }

    List<BulkJob> before(UUID id, int limit) {
        return database.list(
                "select * from lockstep.bulk_job where id < ? order by id desc limit ?", BulkJob::read, id, limit);
    }

    List<BulkJob> live() {
        return database.list("select * from lockstep.bulk_job where ended_at is null order by id", BulkJob::read);
    }

    List<BulkJob.Refused> refusals(UUID id) {
        return database.list(
                "select * from lockstep.bulk_refusal where job_id = ? order by instance_id",
                row -> new BulkJob.Refused(
                        InstanceId.read(row, "instance_id"), row.getString("key"), row.getString("reason")),
                id);
    }

    /** False if another node holds the job, or has moved it on or stopped it since it was read. */
    boolean tryLock(BulkJob job) {
        return database.exists("""
                select from lockstep.bulk_job
                where id = ? and status = ? and matched = ? and done + skipped + refused = ?
                for no key update skip locked
                """, job.id(), job.status().label(), job.matched(), job.handled());
    }

    /** Whether no node has settled any of them yet. Sure only while the job is locked. */
    boolean listsAll(BulkJob job, List<InstanceId> ids) {
        return database.exists(
                "select from lockstep.bulk_item where job_id = ? and instance_id = any (?) having count(*) = ?",
                job.id(),
                uuids(ids),
                ids.size());
    }

    /** Adds instances that match. With no {@code next} the list is whole, and the work begins. */
    void enlist(BulkJob job, List<InstanceId> ids, @Nullable String next) {
        // Such a dry run is over once it has counted.
        boolean counting = job.request().dryRun() && !job.request().dependsOnState();
        if (!counting) {
            database.update("insert into lockstep.bulk_item select ?, unnest(?)", job.id(), uuids(ids));
        }
        database.update(
                "update lockstep.bulk_job set matched = matched + ?, position = ?::uuid, status = ? where id = ?",
                ids.size(),
                next,
                (next == null ? BulkJob.State.RUNNING : BulkJob.State.LISTING).label(),
                job.id());
    }

    /** Oldest first, from the job's position. */
    List<InstanceId> next(BulkJob job, int limit) {
        return database.list(
                "select instance_id from lockstep.bulk_item where job_id = ? and instance_id > ? order by 1 limit ?",
                row -> InstanceId.read(row, "instance_id"),
                job.id(),
                Objects.requireNonNullElse(job.position(), new UUID(0, 0)),
                limit);
    }

    /** Takes instances off the list, and counts what came of them. */
    void settle(BulkJob job, Map<InstanceId, Verdict> verdicts) {
        List<BulkJob.Refused> refusals = verdicts.values().stream()
                .map(Verdict::refusal)
                .filter(Objects::nonNull)
                .toList();
        int done = Collections.frequency(verdicts.values(), Verdict.DONE);
        database.batch(
                "insert into lockstep.bulk_refusal values (?, ?, ?, ?)",
                refusals.stream()
                        .limit(Math.max(0, LISTED_REFUSALS - job.refused()))
                        .map(refusal -> new @Nullable Object[] {
                            job.id(), refusal.instance(), refusal.key(), Texts.cut(refusal.reason(), LONGEST_REASON)
                        })
                        .toList());
        database.update(
                """
                with settled as (delete from lockstep.bulk_item where job_id = ? and instance_id = any (?))
                update lockstep.bulk_job set done = done + ?, skipped = skipped + ?, refused = refused + ? where id = ?
                """,
                job.id(),
                uuids(verdicts.keySet()),
                done,
                verdicts.size() - done - refusals.size(),
                refusals.size(),
                job.id());
    }

    /** The position only saves effort: what is still on the list is what counts. */
    void passed(BulkJob job, InstanceId last) {
        database.update(
                "update lockstep.bulk_job set position = ? where id = ? and status = 'running'", last, job.id());
    }

    /** Completes the job, or begins another pass for the instances that were busy. */
    void endPass(BulkJob job) {
        database.update("""
                with list (empty) as (select not exists (select from lockstep.bulk_item where job_id = ?))
                update lockstep.bulk_job
                set position = null,
                    status = case when empty then 'completed' else status end,
                    ended_at = case when empty then now() end
                from list where id = ? and status = 'running'
                """, job.id(), job.id());
    }

    /** Waits for the round that holds the job. */
    int stop(UUID id) {
        database.update(
                "update lockstep.bulk_job set status = 'stopped', ended_at = now() where id = ? and ended_at is null",
                id);
        return database.update("delete from lockstep.bulk_item where job_id = ?", id);
    }

    private static UUID[] uuids(Collection<InstanceId> ids) {
        return ids.stream().map(InstanceId::uuid).toArray(UUID[]::new);
    }
}
