package dev.lockstep.it.farm;

import dev.lockstep.it.harness.Partner;
import dev.lockstep.it.harness.Postgres;
import dev.lockstep.it.harness.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The pair of nodes that the farm's tests share, one in each locking mode. They first start together, on no schema. */
record Farm(Postgres postgres, Partner partner, Server pessimistic, Server optimistic) {
    static final int MOST_CALLS = 100;
    static final String LOCK_EXPIRY = "3s";

    private static Farm instance;
    private static String failure;

    /** Starts what is not running. A pair that would not start is not tried again for every test. */
    static synchronized Farm running() {
        if (failure != null) {
            throw new IllegalStateException("The farm failed to start earlier: " + failure);
        }
        try {
            if (instance == null) {
                instance = create();
                Runtime.getRuntime().addShutdownHook(new Thread(instance::stop));
            }
            instance.postgres.start();
            instance.onBothAtOnce(Server::start);
            return instance;
        } catch (RuntimeException e) {
            failure = e.toString();
            throw e;
        }
    }

    List<Server> nodes() {
        return List.of(pessimistic, optimistic);
    }

    void onBothAtOnce(Consumer<Server> action) {
        var other = CompletableFuture.runAsync(() -> action.accept(optimistic), work -> new Thread(work).start());
        try {
            action.accept(pessimistic);
        } finally {
            other.join();
        }
    }

    private static Farm create() {
        try {
            var postgres = new Postgres("farm-database", Map.of());
            var partner = new Partner();
            var farm = new Farm(
                    postgres, partner, node("pessimistic", postgres, partner), node("optimistic", postgres, partner));
            farm.pessimistic.clusterWith(farm.optimistic);
            return farm;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Server node(String locking, Postgres postgres, Partner partner) {
        return new Server("farm-" + locking)
                .options("--db-url", postgres.url(), "--endpoint", "partner=" + partner.url())
                .options("--jvm-option=-XX:TieredStopAtLevel=1")
                .options("--locking", locking, "--lock-wait", "3s", "--lock-expiry", LOCK_EXPIRY)
                .environment("LOCKSTEP_REQUEST_PATIENCE", "10m")
                .environment("LOCKSTEP_MOST_CALLS", String.valueOf(MOST_CALLS))
                .environment("LOCKSTEP_DB_PASSWORD", Postgres.PASSWORD);
    }

    private void stop() {
        onBothAtOnce(Server::close);
        postgres.close();
        partner.stop();
    }
}
