package dev.lockstep.runtime.bulk;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.turns.Orders;
import dev.lockstep.runtime.turns.Turn;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What came of one instance. */
record Verdict(boolean changed, BulkJob.@Nullable Refused refusal) {
    static final Verdict DONE = new Verdict(true, null);
    static final Verdict SKIPPED = new Verdict(false, null);

    static Verdict refused(InstanceId id, @Nullable String key, String reason) {
        return new Verdict(false, new BulkJob.Refused(id, key, reason));
    }

    /** Does the job's action to a locked instance. No step runs. After a refusal the turn must not be saved. */
    static Verdict of(BulkJob job, Turn turn) {
        BulkRequest request = job.request();
        Instance instance = turn.instance();
        if (!request.filter().matches(instance) || needsNoChange(request, instance)) {
            return SKIPPED;
        }
        Orders orders = new Orders(turn);
        String actor = job.createdBy();
        String reason = (request.reason() == null ? "" : request.reason() + " ") + "(bulk job " + job.id() + ")";
        try {
            switch (request.action()) {
                case RETRY -> orders.retry(request.set(), request.skip(), actor, reason);
                case MIGRATE -> orders.migrate(Objects.requireNonNull(request.version()), actor, reason);
                case RESUME -> orders.resume(actor, reason);
                case CANCEL -> give(orders, new Notice(Notice.Kind.CANCEL, actor, reason));
                case SUSPEND -> give(orders, new Notice(Notice.Kind.SUSPEND, actor, reason));
                case TERMINATE -> give(orders, new Notice(Notice.Kind.TERMINATE, actor, reason));
            }
            return DONE;
        } catch (Refusal refusal) {
            if (refusal.isPassing()) {
                throw refusal;
            }
            return refused(instance.id(), instance.key(), refusal.getMessage());
        }
    }

    private static boolean needsNoChange(BulkRequest request, Instance instance) {
        return switch (request.action()) {
            case RETRY -> false;
            case MIGRATE -> Objects.equals(request.version(), instance.version());
            case RESUME -> instance.status().isActive();
            case CANCEL -> instance.status() == Status.CANCELLED;
            case SUSPEND -> instance.status() == Status.SUSPENDED;
            case TERMINATE -> instance.status() == Status.TERMINATED;
        };
    }

    private static void give(Orders orders, Notice order) {
        String objection = orders.objection(order.kind());
        if (objection != null) {
            throw Refusal.conflict(objection);
        }
        orders.obey(order);
    }
}
