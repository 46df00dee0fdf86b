package dev.lockstep.runtime.instances;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Page;
import dev.lockstep.runtime.timers.Threads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Reads single instances, without a lock. */
@ApplicationScoped
public class Instances {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    @Inject
    InstanceStore store;

    @Inject
    States states;

    @Inject
    History history;

    @Inject
    Endings endings;

    @Inject
    Threads threads;

    public InstanceView view(InstanceId id) {
        InstanceView view = states.view(row(id));
        while (view.execution() == null) {
            // A turn may have dropped a part of the state since the row was read.
            Instance newer = row(id);
            if (newer.revision == view.instance().revision) {
                break;
            }
            view = states.view(newer);
        }
        return view;
    }

    /** The instance once it has ended or faulted, or as it is when patience runs out. */
    public CompletionStage<InstanceView> viewWhenStopped(InstanceId id, Duration patience) {
        if (patience.isNegative() || patience.compareTo(LONGEST_WAIT) > 0) {
            throw Refusal.invalid("'wait' must be from 0s to 5m.");
        }
        CompletableFuture<Boolean> stopped = endings.watch(id, patience);
        InstanceView now = view(id);
        Status status = now.instance().status();
        if (status.isEnded() || status == Status.FAULTED) {
            stopped.complete(true);
            return CompletableFuture.completedFuture(now);
        }
        return stopped.thenApplyAsync(inTime -> view(id), threads.turns());
    }

    public Page<Entry> history(InstanceId id, Page.Request page) {
        Page<Entry> found = history.page(id, page);
        if (found.items().isEmpty()) {
            row(id);
        }
        return found;
    }

    private Instance row(InstanceId id) {
        Instance instance = store.read(id);
        if (instance == null) {
            throw Refusal.noInstance(id.toString());
        }
        return instance;
    }
}
