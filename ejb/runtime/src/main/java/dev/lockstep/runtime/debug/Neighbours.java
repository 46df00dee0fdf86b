package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Children;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.turns.Effects;
import dev.lockstep.runtime.turns.Round;
import java.time.Instant;
import java.util.Objects;

/**
 * What a run does to queues and to instances. It is no instance itself, so nothing could answer it: a {@code request}
 * is never sent and an awaited child never started, even when it is live.
 */
record Neighbours(Services services, Deployed deployed, DebugRun run) {
    /** A dry run's round is rolled back before it sends. */
    void send(Round round, Effect.Send send) {
        // Deployment would have made the queue.
        if (deployed.names(Reference.Kind.QUEUE).contains(send.queue())) {
            if (!run.setup().live() || send.replyWait() != null) {
                return;
            }
            services.queues.ensure(send.queue());
        }
        if (send.replyWait() == null) {
            Effects.send(round, send, run.id());
        }
    }

    void signal(Round round, Effect.Signal signal) {
        if (run.setup().live()
                && !signal.to().equals(new Address.Instance(run.id().toString()))) {
            Instance sender = new Instance(run.id(), deployed, run.setup().key(), run.author(), null, round.now());
            services.deliveries.signal(round, signal, sender);
        }
    }

    /** Yields the child's id, which is the given one unless its key finds an instance. */
    InstanceId start(Round round, Effect.Run child, InstanceId id) {
        try {
            if (run.setup().live() && child.childWait() == null) {
                Start start =
                        new Start(id, child.workflow(), child.input(), child.key(), run.author(), null, run.author());
                Deployed newest = services.definitions.toStart(child.workflow());
                return Objects.requireNonNull(
                        services.starts.create(round, newest, start, null).instance());
            }
            checkInput(child, round.now());
            return id;
        } catch (Refusal refused) {
            throw Children.failure(refused);
        }
    }

    /** A child that is not deployed may be the next thing that the author writes. */
    private void checkInput(Effect.Run child, Instant now) {
        try {
            Deployed called = child.workflow().equals(deployed.name())
                    ? deployed
                    : services.definitions.toStart(child.workflow());
            called.definition().admit(child.input(), child.key(), now);
        } catch (BadValue misfit) {
            throw Refusal.invalid(misfit);
        } catch (Refusal refused) {
            if (refused.kind() != Refusal.Kind.NOT_FOUND) {
                throw refused;
            }
        }
    }
}
