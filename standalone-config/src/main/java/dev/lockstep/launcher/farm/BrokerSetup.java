package dev.lockstep.launcher.farm;

import dev.lockstep.launcher.folder.Distribution;
import dev.lockstep.launcher.folder.Settings;
import dev.lockstep.launcher.process.Ports;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which broker a node uses, as CLI commands and the variables that they refer to.
 *
 * @param outsideUrl empty for the embedded broker
 */
public record BrokerSetup(String outsideUrl, boolean clustered, String script, Map<String, String> variables) {
    public static final String URL = "lockstep.broker.url";
    public static final String PEERS = "lockstep.broker.peers";
    public static final String ADVERTISE = "lockstep.broker.advertise";

    private static final String HOST = "[A-Za-z0-9][\\w.-]{0,252}|\\[[\\p{XDigit}:.]+]";
    private static final Pattern ADDRESS = Pattern.compile("(" + HOST + "):([1-9]\\d{0,4})");

    private record Address(String host, int port) {
        static Address parse(String text, String mend) {
            Matcher parts = ADDRESS.matcher(text);
            if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65535) {
                throw new Refusal(mend);
            }
            return new Address(parts.group(1), Integer.parseInt(parts.group(2)));
        }
    }

    public static BrokerSetup of(Settings settings, Ports ports, Distribution distribution) throws IOException {
        String url = settings.get(URL).orElse("").strip();
        String peers = settings.get(PEERS).orElse("").strip();
        if (!url.isEmpty() && !peers.isEmpty()) {
            throw new Refusal("--peer joins embedded brokers, so it cannot go with --broker-url. Give one of the two.");
        }
        if (!url.isEmpty()) {
            return outside(url, settings, distribution);
        }
        return peers.isEmpty()
                ? new BrokerSetup("", false, "", Map.of())
                : cluster(peers, settings, ports, distribution);
    }

    private static BrokerSetup outside(String url, Settings settings, Distribution distribution) throws IOException {
        Address broker = Address.parse(
                url.startsWith("tcp://") ? url.substring("tcp://".length()) : "",
                "--broker-url must be like tcp://HOST:61616, and no more. The login goes in LOCKSTEP_BROKER_USER and"
                        + " LOCKSTEP_BROKER_PASSWORD.");
        var variables = new HashMap<>(Map.of(
                Settings.variable(URL),
                url,
                "LOCKSTEP_BROKER_HOST",
                broker.host(),
                "LOCKSTEP_BROKER_PORT",
                String.valueOf(broker.port())));
        for (String key : List.of("lockstep.broker.user", "lockstep.broker.password")) {
            String value = settings.get(key).orElse("");
            if (value.isEmpty()) {
                throw new Refusal("--broker-url needs a login. Set %s, or %s in lockstep.properties."
                        .formatted(Settings.variable(key), key));
            }
            if (value.contains("$$") || value.contains("${")) {
                throw new Refusal("WildFly would rewrite the $$ or ${ in %s. Choose one without.".formatted(key));
            }
            variables.put(Settings.variable(key), value);
        }
        try (var socket = new Socket()) {
            socket.connect(new InetSocketAddress(broker.host(), broker.port()), 10_000);
        } catch (IOException e) {
            throw new Refusal(
                    "Cannot reach the broker at %s: %s. Start it, or check --broker-url."
                            .formatted(url, e.getMessage()),
                    e);
        }
        return new BrokerSetup(url, false, distribution.script("outside-broker.cli"), variables);
    }

    private static BrokerSetup cluster(String peers, Settings settings, Ports ports, Distribution distribution)
            throws IOException {
        String host = settings.get(ADVERTISE).orElse("");
        if (host.isEmpty() && ports.address().isAnyLocalAddress()) {
            throw new Refusal(
                    "With --peer and --bind 0.0.0.0, give --advertise HOST: the name by which peers reach this node.");
        }
        if (!host.isEmpty() && !host.matches(HOST)) {
            throw new Refusal("--advertise takes a host's name or address, with no port.");
        }
        var self = new Address(host.isEmpty() ? ports.url().getHost() : host, ports.broker());
        var script = new StringBuilder();
        var names = new ArrayList<String>();
        for (String text : peers.split(",", -1)) {
            Address peer =
                    Address.parse(text.strip(), "--peer must be like HOST:61616, with the other node's broker port.");
            if (!isSame(peer, self)) {
                names.add("peer-" + names.size());
                script.append(connector(names.get(names.size() - 1), peer, distribution));
            }
        }
        script.append(connector("self", self, distribution))
                .append(distribution.script("cluster.cli").replace("@PEERS@", String.join(",", names)));
        return new BrokerSetup("", true, script.toString(), Map.of(Settings.variable(PEERS), peers));
    }

    private static String connector(String name, Address address, Distribution distribution) throws IOException {
        return distribution
                .script("peer.cli")
                .replace("@NAME@", name)
                .replace("@HOST@", address.host())
                .replace("@PORT@", String.valueOf(address.port()));
    }

    /** So that every node can be given the same list. */
    private static boolean isSame(Address one, Address other) {
        try {
            return one.port() == other.port()
                    && InetAddress.getByName(one.host()).equals(InetAddress.getByName(other.host()));
        } catch (UnknownHostException notYetKnown) {
            return one.equals(other);
        }
    }
}
