package dev.lockstep.broker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ScheduledFuture;
import org.apache.activemq.artemis.core.postoffice.PostOffice;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.cluster.RemoteQueueBinding;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerBasePlugin;
import org.jspecify.annotations.Nullable;

/**
 * Forgets the consumers of a peer that has died. Artemis would go on redistributing to them, and those messages would
 * wait for the peer's return. A peer that reconnects announces its consumers anew.
 */
public final class LostPeers implements ActiveMQServerBasePlugin {
    private @Nullable ScheduledFuture<?> watch;

    @Override
    public void registered(ActiveMQServer broker) {
        watch = broker.getScheduledPool()
                .scheduleWithFixedDelay(() -> forgetConsumers(broker.getPostOffice()), 50, 50, MILLISECONDS);
    }

    @Override
    public void unregistered(ActiveMQServer broker) {
        if (watch != null) {
            watch.cancel(false);
        }
    }

    private static void forgetConsumers(@Nullable PostOffice office) {
        if (office != null) {
            office.getAllBindings().forEach(binding -> {
                if (binding instanceof RemoteQueueBinding remote) {
                    // Adding a consumer takes the same lock, and comes after the reconnection.
                    synchronized (remote) {
                        if (!remote.isConnected()) {
                            remote.reset();
                        }
                    }
                }
            });
        }
    }
}
