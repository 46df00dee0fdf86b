package dev.lockstep.it.harness;

import java.util.Map;

/** What all test classes share. It is started on first use, and stopped when the tests end. */
record Shared(Server server, Postgres second, Partner partner) {
    private static Shared instance;
    private static String failure;

    static synchronized Shared get() {
        if (instance == null) {
            var second = new Postgres("second", Map.of());
            var partner = Unchecked.get(Partner::new);
            var server = new Server("shared")
                    .options("--datasource", "second=" + second.url(), "--endpoint", "partner=" + partner.url())
                    // The tests are over before the optimising compiler would have paid for itself.
                    .options("--jvm-option=-XX:TieredStopAtLevel=1")
                    .environment("LOCKSTEP_DATASOURCES_SECOND_PASSWORD", Postgres.PASSWORD)
                    .environment("LOCKSTEP_ENDPOINTS_PARTNER_HEADERS_X_API_KEY", Partner.API_KEY);
            instance = new Shared(server, second, partner);
            Runtime.getRuntime().addShutdownHook(new Thread(instance::stop));
        }
        return instance;
    }

    /** Starts what an earlier test left dead. A server that would not start is not tried again for every test. */
    static synchronized Shared running() {
        if (failure != null) {
            throw new IllegalStateException("The server failed to start earlier: " + failure);
        }
        try {
            get().second.start();
            get().server.start();
            return get();
        } catch (RuntimeException e) {
            failure = e.toString();
            throw e;
        }
    }

    private void stop() {
        server.close();
        second.close();
        partner.stop();
    }
}
