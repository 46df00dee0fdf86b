package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.messaging.Outgoing;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The effects that take more than one call of a bean. Turns and debugging runs have them in the same way. */
public final class Effects {
    private Effects() {}

    /** Calls a step bean in the round's transaction, and interrupts it at the site's deadline. */
    public static @Nullable Object call(Round round, Deployed deployed, Effect.Call call, CallSite site) {
        Services services = round.services;
        Instant deadline = Objects.requireNonNull(site.deadline());
        // The bean may send a message, which must not become visible before the rows do.
        round.enlistDatabase();
        for (String datasource : deployed.datasourcesBeside(call.bean())) {
            services.connections.use(datasource, site, connection -> true);
        }
        services.connections.isolateAll(site);
        Object result = services.watchdog.interruptAt(deadline, () -> services.beans.call(call, site));
        if (!Instant.now().isBefore(deadline)) {
            throw StepError.dooming(WorkflowError.of("timeout", "The step ran out of time."));
        }
        return result;
    }

    public static void send(Round round, Effect.Send send, InstanceId sender) {
        String objection = round.services.queues.objectionToSending(send.queue());
        if (objection != null) {
            throw StepError.harmless(WorkflowError.of("queue.unknown", objection));
        }
        round.send(Outgoing.of(send, sender));
    }
}
