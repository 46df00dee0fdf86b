package dev.lockstep.runtime.requests;

import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.StorageFailure;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.timers.Job;
import dev.lockstep.runtime.timers.Threads;
import dev.lockstep.runtime.turns.Failures;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Records requests, and hands those that are due to {@link Errands}. */
@ApplicationScoped
public class RequestQueue implements Chore {
    /** How many a node works on at once. Each may hold a thread for the lock wait, so the rest are left for timers. */
    private static final int AT_ONCE = 12;

    private final Set<UUID> inHand = ConcurrentHashMap.newKeySet();
    private Job finding;

    @Inject
    RequestStore store;

    @Inject
    Errands errands;

    @Inject
    Threads threads;

    @PostConstruct
    @SuppressWarnings("NullAway.Init")
    void open() {
        finding = new Job("Finding queued requests", this::find, threads);
    }

    /** The request is durable when this returns its id. */
    public String add(Request request) {
        UUID id;
        try {
            id = store.add(request);
        } catch (StorageFailure failure) {
            String passing = Failures.passingReason(failure);
            throw passing == null ? failure : Refusal.unavailable(passing, true);
        }
        finding.request();
        return id.toString();
    }

    @Override
    public void run() {
        finding.request();
    }

    private void find() {
        while (!threads.isStopping() && inHand.size() < AT_ONCE) {
            int room = AT_ONCE - inHand.size();
            List<RequestStore.Due> found = store.claim(room);
            for (RequestStore.Due due : found) {
                if (!due.behind() && inHand.add(due.id())) {
                    threads.turns().execute(() -> serve(due));
                }
            }
            if (found.size() < room) {
                return;
            }
        }
    }

    private void serve(RequestStore.Due due) {
        try {
            errands.attempt(due);
        } finally {
            inHand.remove(due.id());
            finding.request();
        }
    }
}
