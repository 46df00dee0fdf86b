package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.language.Definition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an operator can do to an instance that has not ended. */
final class Operator {
    private final World world;

    Operator(World world) {
        this.world = world;
    }

    /** A suspended instance is resumed, to clean up. */
    void cancel(Row row, @Nullable String reason) {
        row.suspended = false;
        world.turns.change(row, (execution, host) -> {
            host.record("cancel", null, reason);
            execution.cancel(reason, host);
        });
    }

    void terminate(Row row) {
        row.progress = Status.TERMINATED;
        world.record(row, "terminated", null, null);
        List.copyOf(row.waits.values()).forEach(new TurnHost(world, row, null)::close);
        world.instances.ended(row);
    }

    void suspend(Row row) {
        if (!row.status().isActive()) {
            throw Refused.only("a running or waiting", "suspended", row);
        }
        row.suspended = true;
        world.record(row, "suspended", null, null);
    }

    void resume(Row row) {
        if (row.status().isActive()) {
            return;
        }
        if (!row.suspended) {
            throw Refused.only("a suspended", "resumed", row);
        }
        row.suspended = false;
        world.record(row, "resumed", null, null);
        world.agenda.wake(row);
    }

    void retry(Row row, Map<String, @Nullable Object> set, boolean skip) {
        if (row.status() != Status.FAULTED) {
            throw Refused.only("a faulted", "retried", row);
        }
        world.turns.change(row, (execution, host) -> {
            host.record("retry", null, null);
            execution.retry(set, skip, host);
        });
    }

    void migrate(Row row, int version) {
        if (row.status() == Status.RUNNING) {
            throw Refused.only("a waiting, suspended or faulted", "migrated", row);
        }
        Definition target = world.workflows.get(row.workflow, version);
        int from = row.version;
        if (from == version) {
            return;
        }
        world.turns.change(row, (execution, host) -> {
            host.record("migrated", null, "From version " + from + " to " + version);
            execution.migrate(target, other -> world.workflows.get(row.workflow, other), from, host);
            row.version = version;
            world.journal.onRollback(() -> row.version = from);
        });
    }
}
