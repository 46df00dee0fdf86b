package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.CannotMigrate;
import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.Notice;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What operators and other instances can do to an instance in its turn. */
public final class Orders {
    private static final int LONGEST_NAMES = 1000;

    private final Turn turn;
    private final Instance instance;
    private final Services services;

    public Orders(Turn turn) {
        this.turn = turn;
        this.instance = turn.instance();
        this.services = turn.round.services;
    }

    void obeyAll(List<Notice> notices) {
        notices.forEach(this::obey);
    }

    /** An order that no longer applies is noted in the history, since whoever left it was told that it would be done. */
    public void obey(Notice notice) {
        turn.markChanged();
        switch (notice.kind()) {
            case MESSAGE -> noteMessage(notice);
            case AWAITED -> instance.markAwaited();
            case REPEATED -> turn.record("repeated", null, notice.actor(), "The same start came again.");
            case CANCEL, SUSPEND, TERMINATE -> {
                String objection = objection(notice.kind());
                if (objection != null) {
                    turn.record("ignored", null, notice.actor(), objection);
                } else if (notice.kind() == Notice.Kind.CANCEL) {
                    cancel(notice);
                } else if (notice.kind() == Notice.Kind.SUSPEND) {
                    instance.suspend();
                    turn.record("suspended", null, notice.actor(), notice.text());
                } else {
                    terminate(notice);
                }
            }
        }
    }

    /** Why a cancel, suspend or terminate cannot be done now, if it cannot. */
    public @Nullable String objection(Notice.Kind order) {
        Status status = instance.status();
        if (status.isEnded() || (order == Notice.Kind.SUSPEND && !status.isActive())) {
            return "The instance is already " + status.label() + ".";
        }
        if (order == Notice.Kind.CANCEL && turn.execution() == null) {
            return "The instance's state cannot be read, so it cannot clean up. It can be terminated.";
        }
        return null;
    }

    public void resume(String actor, @Nullable String reason) {
        if (instance.status() == Status.SUSPENDED) {
            turn.record("resumed", null, actor, reason);
            turn.wake();
        } else if (!instance.status().isActive()) {
            throw wrongStatus("resumed", "suspended");
        }
    }

    public void retry(Map<String, @Nullable Object> set, boolean skip, String actor, @Nullable String reason) {
        if (instance.status() != Status.FAULTED) {
            throw wrongStatus("retried", "faulted");
        }
        Execution execution = readable();
        turn.record("retry", null, actor, withNames(reason, set));
        if (execution.status() == Status.FAULTED) {
            try {
                turn.apply((state, host) -> state.retry(set, skip, host));
            } catch (BadValue refused) {
                throw Refusal.invalid(refused);
            }
        } else if (skip || !set.isEmpty()) {
            throw Refusal.invalid("This fault is the engine's and not a step's. Retry it without 'set' and 'skip'.");
        } else {
            turn.apply((state, host) -> {});
        }
        wakeIfWaiting();
    }

    /** The values are left out, since they may be large or secret. */
    private static @Nullable String withNames(@Nullable String reason, Map<String, @Nullable Object> set) {
        if (set.isEmpty()) {
            return reason;
        }
        String names = Texts.cut(String.join(", ", new TreeSet<>(set.keySet())), LONGEST_NAMES);
        return (reason == null ? "" : reason + " ") + "(set " + names + ")";
    }

    public void migrate(int version, String actor, @Nullable String reason) {
        Status before = instance.status();
        if (before.isEnded() || before == Status.RUNNING) {
            throw wrongStatus("migrated", "waiting, suspended or faulted");
        }
        Deployed target = services.definitions.version(instance.workflow(), version);
        int from = instance.version();
        if (from == version) {
            return;
        }
        readable();
        WorkflowError fault = before == Status.FAULTED ? instance.error() : null;
        turn.record(
                "migrated",
                null,
                actor,
                "From version " + from + " to " + version + (reason == null ? "" : ": " + reason));
        try {
            turn.apply((state, host) ->
                    state.migrate(target.definition(), services.states.versions(instance), from, host));
        } catch (CannotMigrate refused) {
            throw Refusal.conflict("The instance cannot move to version " + version + ". "
                            + String.join(" ", refused.reasons()))
                    .with("reasons", refused.reasons());
        }
        instance.moveTo(target);
        if (before == Status.SUSPENDED) {
            instance.suspend();
        } else if (fault != null && instance.status() != Status.FAULTED) {
            // A fault of the engine's own is not in the state, and stands until a retry all the same.
            instance.fault(fault);
        }
        wakeIfWaiting();
    }

    private void noteMessage(Notice notice) {
        instance.addUnread(1);
        if (notice.text() != null) {
            turn.record("message", null, notice.actor(), notice.text());
        }
        wakeIfWaiting();
    }

    private void cancel(Notice notice) {
        turn.record("cancel", null, notice.actor(), notice.text());
        turn.apply((state, host) -> state.cancel(notice.text(), host));
        wakeIfWaiting();
    }

    /** Needs no state, so the waits are found by the instance's id. */
    private void terminate(Notice notice) {
        instance.terminate();
        turn.record("terminated", null, notice.actor(), notice.text());
        services.correlations.closeAll(instance.id());
        services.tasks.closeAll(instance.id());
        services.leases.closeAll(instance.id());
        services.children.abandonAll(turn.round, instance);
    }

    /** So that it looks at its inbox, which may have filled while it could not run. */
    private void wakeIfWaiting() {
        if (instance.status() == Status.WAITING) {
            turn.wake();
        }
    }

    private Execution readable() {
        Execution execution = turn.execution();
        if (execution == null) {
            throw Refusal.conflict("The instance's state cannot be read. Restore it, or terminate the instance.");
        }
        return execution;
    }

    private Refusal wrongStatus(String done, String needed) {
        return Refusal.conflict("Only a %s instance can be %s, and this one is %s."
                .formatted(needed, done, instance.status().label()));
    }
}
