package dev.lockstep.runtime.bulk;

import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Ids;
import dev.lockstep.runtime.storage.Page;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;

/** Starts, shows and stops jobs. */
@ApplicationScoped
public class BulkJobs {
    @Inject
    BulkStore store;

    @Inject
    BulkWorker worker;

    @Inject
    Definitions definitions;

    @Inject
    Transactions transactions;

    /** The job is stored when this returns, and runs in the background. */
    public BulkJob start(BulkRequest request, String actor) {
        String workflow = request.filter().workflow();
        Integer version = request.version();
        if (workflow != null) {
            definitions.requireKnown(workflow);
            if (version != null) {
                definitions.version(workflow, version);
            }
        }
        BulkJob job = store.create(request, actor);
        worker.run();
        return job;
    }

    /** Newest first. */
    public Page<BulkJob> list(Page.Request page) {
        return page.cut(store.before(page.before(), page.limit() + 1), BulkJob::id);
    }

    public BulkJob get(String id) {
        UUID uuid = Ids.parse(id);
        BulkJob job = uuid == null ? null : store.read(uuid);
        if (job == null) {
            throw Refusal.notFound("No bulk job has the id '" + id + "'.");
        }
        return job;
    }

    /** The first hundred. */
    public List<BulkJob.Refused> refusals(BulkJob job) {
        return store.refusals(job.id());
    }

    /** What is done stays done, and nothing more is once this returns. A job that has ended is left as it is. */
    public BulkJob stop(String id) {
        UUID job = get(id).id();
        transactions.inNew(() -> store.stop(job));
        return get(id);
    }
}
