package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Host;
import dev.lockstep.core.interpreter.Pace;
import dev.lockstep.core.interpreter.Probe;
import dev.lockstep.core.interpreter.Rollback;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Unit;
import java.time.Instant;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Drives the interpreter as the server does. A turn covers as much as it may; one that is rolled back is done again
 * carefully, a unit at a time, and only the error of such a lone run reaches the workflow.
 */
final class Turns {
    private final World world;

    /** Whether to ask the interpreter to commit as soon as it can. */
    BooleanSupplier hurried = () -> false;

    /** Whether a turn is lost just before its commit, as when the node dies. */
    BooleanSupplier crashes = () -> false;

    /** If set, executions stay in it between turns, so that a test can compare their fate with that of reloaded ones. */
    @Nullable
    Map<Row, Execution> unsaved;

    /** If set, it is shown every step, as a debugger is. */
    @Nullable
    Probe probe;

    Turns(World world) {
        this.world = world;
    }

    Execution load(Row row) {
        return Execution.load(
                world.workflows.get(row.workflow, row.version),
                row.state,
                row::part,
                row.identity,
                version -> world.workflows.get(row.workflow, version));
    }

    void take(Row row) {
        if (!row.status().isActive()) {
            return;
        }
        Execution execution = checkOut(row);
        Unit next = execution.next();
        Unit lone = next != null && (row.careful || next.needsOwnTurn()) ? next : null;
        Pace pace = lone != null ? Pace.LONE : row.careful ? Pace.APPROACH : Pace.FREE;
        TurnHost host = new TurnHost(world, row, lone);
        try {
            commit(row, execution, host, () -> {
                execution.run(host, pace, probe);
                if (crashes.getAsBoolean()) {
                    throw new Crash();
                }
            });
        } catch (Crash e) {
            world.agenda.goOnWith(row);
        } catch (Rollback rollback) {
            if (pace == Pace.APPROACH) {
                throw new IllegalStateException("A turn with no unit in it asked to be rolled back.", rollback);
            }
            row.careful = true;
            if (pace == Pace.LONE) {
                world.agenda.spend(host.timeTaken());
                change(row, (stored, delivery) -> stored.deliver(rollback, delivery));
            } else {
                world.agenda.goOnWith(row);
            }
        }
    }

    /** Changes the stored state, and goes on as far as cannot be lost. */
    void change(Row row, BiConsumer<Execution, Host> change) {
        Execution execution = checkOut(row);
        TurnHost host = new TurnHost(world, row, null);
        commit(row, execution, host, () -> {
            change.accept(execution, host);
            if (row.status() != Status.SUSPENDED && execution.status().isActive()) {
                execution.run(host, Pace.APPROACH, probe);
            }
        });
    }

    private Execution checkOut(Row row) {
        Execution kept = unsaved == null ? null : unsaved.remove(row);
        return kept == null ? load(row) : kept;
    }

    private void commit(Row row, Execution execution, TurnHost host, Runnable work) {
        world.journal.transact(() -> {
            work.run();
            row.store(execution.save());
            row.progress = execution.status();
            world.agenda.spend(host.timeTaken());
        });
        if (unsaved != null) {
            unsaved.put(row, execution);
        }
        row.careful &= row.progress == Status.RUNNING;
        Instant due = execution.dueAt();
        if (due != null && !due.equals(row.dueAt)) {
            world.agenda.at(due, () -> ring(row, due));
        }
        row.dueAt = due;
        if (row.progress == Status.RUNNING) {
            world.agenda.goOnWith(row);
        } else if (row.progress.isEnded()) {
            world.instances.ended(row);
        }
    }

    private void ring(Row row, Instant due) {
        if (due.equals(row.dueAt)) {
            row.dueAt = null;
            world.agenda.wake(row);
        }
    }

    private static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
