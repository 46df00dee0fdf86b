package dev.lockstep.runtime.messaging;

import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Trigger;
import dev.lockstep.runtime.definitions.Changed;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.definitions.Refreshed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Starts;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.timers.Threads;
import dev.lockstep.runtime.turns.Sharing;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Keeps {@link Receivers} on {@code lockstep.inbox} and on the queue of each live trigger. */
@ApplicationScoped
public class QueueTriggers implements Chore {
    private final Map<String, Receivers> served = new HashMap<>();
    private boolean started;

    @Inject
    Definitions definitions;

    @Inject
    Database database;

    @Inject
    InboxEntrance inbox;

    @Inject
    Starts starts;

    @Inject
    Sharing sharing;

    @Inject
    Takings takings;

    @Inject
    Groups groups;

    @Inject
    Threads threads;

    @Resource(lookup = "java:jboss/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transaction;

    @Override
    public synchronized void run() {
        if (!started) {
            // No message may overtake one whose steps the last run left unfinished.
            groups.run();
            refresh();
            started = true;
        }
    }

    synchronized void onRefresh(@Observes Refreshed refreshed) {
        if (started) {
            refresh();
        }
    }

    /** The table's key decides between two deployments that want one queue at the same moment. */
    void onChange(@Observes Changed changed) {
        String workflow = changed.newest().name();
        database.update("delete from lockstep.queue_trigger where workflow = ?", workflow);
        if (!changed.active()) {
            return;
        }
        for (String queue : changed.newest().names(Reference.Kind.TRIGGER_QUEUE)) {
            String owner = database.first("""
                    insert into lockstep.queue_trigger as t (queue, workflow) values (?, ?)
                    on conflict (queue) do update set workflow = t.workflow returning workflow
                    """, row -> row.getString(1), queue, workflow);
            if (!workflow.equals(owner)) {
                transaction.setRollbackOnly();
                throw Refusal.conflict("Workflow '" + owner + "' already takes the messages of the queue '" + queue
                        + "', and each would get only some. Use another queue, or deactivate that workflow first.");
            }
        }
    }

    private void refresh() {
        Map<String, Entrance> live = new HashMap<>(Map.of(Queues.INBOX, inbox));
        for (Deployed deployed : definitions.live()) {
            for (Trigger trigger : deployed.definition().triggers()) {
                if (trigger instanceof Trigger.Queue queue) {
                    live.put(queue.name(), new TriggerEntrance(deployed, queue, starts, sharing));
                }
            }
        }
        for (String queue : List.copyOf(served.keySet())) {
            if (!live.containsKey(queue)) {
                Objects.requireNonNull(served.remove(queue)).stop();
            }
        }
        live.forEach((queue, entrance) -> served.computeIfAbsent(queue, name -> new Receivers(name, takings, threads))
                .serve(entrance));
    }
}
