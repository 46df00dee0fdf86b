package dev.lockstep.launcher.process;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;

/** Where a node listens. The embedded database is on loopback, whatever the address. */
public record Ports(InetAddress address, int offset) {
    private static final int HTTP = 8080;
    private static final int BROKER = 61616;
    /** Not 5432, which a PostgreSQL of the user's own may hold. */
    private static final int DATABASE = 15432;

    private static final int MAX_OFFSET = 65535 - BROKER;

    public Ports {
        if (offset < 0 || offset > MAX_OFFSET) {
            throw new Refusal("--port-offset must be from 0 to %d, since the broker's port %d moves with it."
                    .formatted(MAX_OFFSET, BROKER));
        }
    }

    public int http() {
        return HTTP + offset;
    }

    public int broker() {
        return BROKER + offset;
    }

    public int database() {
        return DATABASE + offset;
    }

    /** The HTTP address as a client on this machine reaches it. */
    public URI url() {
        String host = address.isAnyLocalAddress() ? "127.0.0.1" : address.getHostAddress();
        return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + http());
    }

    public void requireFree(boolean withDatabase) throws IOException, InterruptedException {
        if (!address.isAnyLocalAddress()
                && !address.isLoopbackAddress()
                && NetworkInterface.getByInetAddress(address) == null) {
            throw new Refusal("--bind %s is not an address of this machine. Give one that is, or 0.0.0.0 for all."
                    .formatted(address.getHostAddress()));
        }
        requireFree(address, http(), "HTTP");
        requireFree(address, broker(), "the broker");
        if (withDatabase) {
            requireFree(InetAddress.getLoopbackAddress(), database(), "the database");
        }
    }

    private static void requireFree(InetAddress address, int port, String use)
            throws IOException, InterruptedException {
        // A server that was killed a moment ago may not have let go yet.
        if (!Patience.within(Duration.ofSeconds(2), () -> isFree(address, port))) {
            throw new Refusal(
                    "Port %d, needed for %s, is in use. Stop what listens there, or move all ports with --port-offset."
                            .formatted(port, use));
        }
    }

    private static boolean isFree(InetAddress address, int port) throws IOException {
        try (var socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(address, port));
            return true;
        } catch (BindException inUse) {
            return false;
        }
    }
}
