package dev.lockstep.launcher;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lockstep.driver.TransactionLogDataSource;
import dev.lockstep.launcher.database.EmbeddedPostgres;
import dev.lockstep.launcher.farm.Membership;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.launcher.wildfly.WildFly;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The running servers of one data folder. PostgreSQL starts first and stops last, and is started again if it dies.
 * If WildFly dies the node ends, so that whoever started it sees the failure. A stop may come at any moment, from
 * the thread that handles signals; nothing starts after it.
 */
final class Node {
    private static final int POLL_MILLIS = 100;
    private static final int WATCH_MILLIS = 500;
    private static final int POLLS_BEFORE_HINT = 600;

    private final @Nullable EmbeddedPostgres postgres;
    private final Membership membership;
    private final Consumer<String> warnings;
    private @Nullable WildFly wildfly;
    private boolean stopped;
    private volatile boolean cameUp;

    Node(@Nullable EmbeddedPostgres postgres, Membership membership, Consumer<String> warnings) {
        this.membership = membership;
        this.postgres = postgres;
        this.warnings = warnings;
    }

    /** Returns after a stop that was asked for. {@code onReady} is told where admin's password is. */
    void run(WildFly.Launch launch, Consumer<String> onReady) throws IOException, InterruptedException {
        WildFly server = start(launch);
        if (server == null) {
            return;
        }
        Process process = server.process();
        // While WildFly boots, since hashing a password takes a while.
        String password = membership.setUpAdmin();
        if (awaitHealth(server, launch.ports().url())) {
            String errors = server.errors();
            if (!errors.isEmpty()) {
                warnings.accept("There were errors during the start." + errors);
            }
            cameUp = true;
            onReady.accept(password);
            while (!process.waitFor(WATCH_MILLIS, MILLISECONDS)) {
                requireName(process);
                revivePostgres();
            }
        } else if (!wasStopped(process)) {
            throw new Refusal("WildFly did not start." + server.errors());
        }
        requireName(process);
        if (!wasStopped(process)) {
            throw new Refusal("WildFly ended with status %d; its logs are in %s. Serve the folder again to carry on."
                    .formatted(process.exitValue(), launch.folder().logs()));
        }
    }

    /** Tells whether this call was the one that stopped the node. */
    synchronized boolean stop() throws IOException, InterruptedException {
        if (stopped) {
            return false;
        }
        stopped = true;
        if (wildfly != null) {
            wildfly.stop();
            membership.leave(endedBySignal(wildfly.process()), cameUp, warnings);
        }
        if (postgres != null) {
            postgres.stop();
        }
        return true;
    }

    private synchronized @Nullable WildFly start(WildFly.Launch launch) throws IOException, InterruptedException {
        if (!stopped) {
            if (postgres != null) {
                postgres.start();
            }
            wildfly = new WildFly(launch, membership.join());
        }
        return wildfly;
    }

    /** Ctrl-C reaches WildFly too, which may be gone before we hear of it. */
    private synchronized boolean wasStopped(Process process) {
        return stopped || endedBySignal(process);
    }

    private static boolean endedBySignal(Process process) {
        return process.exitValue() == 128 + 2 || process.exitValue() == 128 + 15;
    }

    /** WildFly gets no time to finish anything: its transactions are another node's to settle now. */
    private void requireName(Process process) {
        if (membership.isLost() || (!process.isAlive() && process.exitValue() == TransactionLogDataSource.NAME_LOST)) {
            process.destroyForcibly();
            throw membership.nameLost();
        }
    }

    /** False when WildFly ended first. */
    private boolean awaitHealth(WildFly server, URI url) throws IOException, InterruptedException {
        int polls = 0;
        while (!server.process().waitFor(POLL_MILLIS, MILLISECONDS)) {
            requireName(server.process());
            revivePostgres();
            if (server.hasBooted()) {
                int status = status(url.resolve("/api/health"));
                if (status == HttpURLConnection.HTTP_OK) {
                    return true;
                }
                if (status != HttpURLConnection.HTTP_UNAVAILABLE && !isStopped()) {
                    throw new Refusal("WildFly started, but Lockstep did not." + server.errors());
                }
            }
            if (++polls == POLLS_BEFORE_HINT) {
                warnings.accept("Still not ready after a minute." + server.errors());
            }
        }
        return false;
    }

    private synchronized boolean isStopped() {
        return stopped;
    }

    private synchronized void revivePostgres() throws IOException, InterruptedException {
        if (!stopped && postgres != null && postgres.postmaster().isEmpty()) {
            warnings.accept("PostgreSQL has died. Starting it again.");
            try {
                postgres.start();
            } catch (Refusal failure) {
                // It may have been killed again while it recovered. A second failure is not chance.
                warnings.accept(String.valueOf(failure.getMessage()));
                postgres.start();
            }
        }
    }

    /** Zero when nothing listens. A server that is slow to answer counts as not yet available. */
    private static int status(URI url) throws IOException {
        var request = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        request.setConnectTimeout(5_000);
        request.setReadTimeout(5_000);
        try {
            return request.getResponseCode();
        } catch (ConnectException nothingListens) {
            return 0;
        } catch (IOException noAnswer) {
            return HttpURLConnection.HTTP_UNAVAILABLE;
        } finally {
            request.disconnect();
        }
    }
}
