package dev.lockstep.it.soak;

import dev.lockstep.it.harness.Artemis;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Postgres;
import dev.lockstep.it.harness.Server;
import java.util.List;
import java.util.Map;

/** What the soak runs on: one node with its embedded database, or two that share a PostgreSQL. */
final class Site implements AutoCloseable {
    enum Layout {
        SINGLE,
        CLUSTER,
        OUTSIDE_BROKER
    }

    final Postgres savings = new Postgres("soak-savings", Map.of());
    /** Null for a single node. */
    final Postgres shared;

    final List<Server> nodes;
    private final Artemis broker;
    private volatile boolean booting;

    Site(Layout layout) {
        shared = layout == Layout.SINGLE ? null : new Postgres("soak-database", Map.of());
        broker = layout == Layout.OUTSIDE_BROKER ? new Artemis("soak-broker") : null;
        nodes = shared == null ? List.of(node("soak")) : List.of(farmNode("pessimistic"), farmNode("optimistic"));
        if (layout == Layout.CLUSTER) {
            nodes.get(0).clusterWith(nodes.get(1));
        }
    }

    void start() {
        nodes.parallelStream().forEach(Server::start);
    }

    void boot(Server node) {
        booting = true;
        node.start();
        booting = false;
    }

    /** Whether one node serves while the other boots. */
    boolean isOneBooting() {
        return booting && nodes.size() > 1;
    }

    /** The broker that this node uses. */
    Jms jms(Server node) {
        return broker == null ? node.jms() : broker.jms();
    }

    long depth(String queue) {
        return broker != null
                ? broker.jms().depth(queue)
                : nodes.stream().mapToLong(node -> node.jms().depth(queue)).sum();
    }

    @Override
    public void close() {
        nodes.forEach(Server::close);
        if (broker != null) {
            broker.close();
        }
        if (shared != null) {
            shared.close();
        }
        savings.close();
    }

    private Server farmNode(String locking) {
        Server node = node("soak-" + locking)
                .options("--db-url", shared.url())
                .environment("LOCKSTEP_DB_PASSWORD", Postgres.PASSWORD)
                .environment("LOCKSTEP_LOCKING", locking)
                // A freeze outlasts it.
                .environment("LOCKSTEP_LOCK_EXPIRY", "8s");
        return broker == null ? node : broker.serve(node);
    }

    private Server node(String name) {
        return new Server(name)
                .options("--datasource", "savings=" + savings.url())
                // No run of the server lasts long enough for the optimising compiler to pay for itself.
                .options("--jvm-option=-XX:TieredStopAtLevel=1", "--jvm-option=-XX:+UseSerialGC")
                .environment("LOCKSTEP_DATASOURCES_SAVINGS_PASSWORD", Postgres.PASSWORD);
    }
}
