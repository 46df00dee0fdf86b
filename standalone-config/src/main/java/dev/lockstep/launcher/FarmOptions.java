package dev.lockstep.launcher;

import dev.lockstep.launcher.farm.BrokerSetup;
import dev.lockstep.launcher.folder.Settings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} for one node among several. */
final class FarmOptions {
    @Option(
            names = "--node-name",
            paramLabel = "NAME",
            defaultValue = "${env:LOCKSTEP_NODE_NAME}",
            description = "For a new data folder. Default: LOCKSTEP_NODE_NAME, or a random one.")
    @Nullable
    String nodeName;

    @Option(
            names = "--peer",
            paramLabel = "HOST:PORT",
            description = "Another node's embedded broker, to cluster with.")
    List<String> peers = new ArrayList<>();

    @Option(names = "--advertise", paramLabel = "HOST", description = "How peers reach this node. Default: --bind.")
    @Nullable
    String advertise;

    @Option(
            names = "--broker-url",
            paramLabel = "tcp://HOST:PORT",
            description = "An outside Artemis. Its login is LOCKSTEP_BROKER_USER and LOCKSTEP_BROKER_PASSWORD.")
    @Nullable
    String brokerUrl;

    @Option(names = "--switch-broker", description = "Confirms that the broker this node had before holds no messages.")
    boolean switchBroker;

    void addTo(Settings settings) {
        settings.set(BrokerSetup.URL, brokerUrl);
        settings.set(BrokerSetup.PEERS, peers.isEmpty() ? null : String.join(",", peers));
        settings.set(BrokerSetup.ADVERTISE, advertise);
    }
}
