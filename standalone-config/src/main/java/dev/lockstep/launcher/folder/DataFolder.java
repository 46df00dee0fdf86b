package dev.lockstep.launcher.folder;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.lockstep.launcher.process.Patience;
import dev.lockstep.launcher.process.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything of a node that must survive. */
public record DataFolder(Path root) {
    /** Narayana fits the name into each transaction's id. */
    private static final String NODE_NAME = "[A-Za-z0-9_-]{1,23}";

    /** Makes what is missing. The path becomes the real one, by which the folder's processes are recognised. */
    public static DataFolder open(Path root) throws IOException {
        if (Files.exists(root) && !Files.isDirectory(root)) {
            throw new Refusal("The data folder " + root + " is a file. Give --data a folder.");
        }
        Files.createDirectories(root);
        var folder = new DataFolder(root.toRealPath());
        var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
        for (Path part : List.of(folder.logs(), folder.configuration(), folder.wildflyData(), folder.temporary())) {
            Files.createDirectories(part, ownerOnly);
        }
        Files.createDirectories(folder.deployments());
        return folder;
    }

    /** The system drops the lock when its holder dies, so none is ever left behind. */
    public Optional<Closeable> lock(Duration patience) throws IOException, InterruptedException {
        var channel = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
        if (Patience.within(patience, () -> channel.tryLock() != null)) {
            return Optional.of(channel);
        }
        channel.close();
        return Optional.empty();
    }

    /** Recovery settles only the prepared transactions that carry this name, so it is made once and kept. */
    public String nodeName() throws IOException {
        Path file = root.resolve("node-name");
        if (!Files.exists(file) && Files.exists(wildflyData().resolve("tx-object-store"))) {
            throw new Refusal(("%s is missing, but this folder has a transaction log. Under a new name its prepared"
                            + " transactions would never be settled. Restore the file: the name is in %s.")
                    .formatted(file, configuration().resolve("settings/lockstep.node-name")));
        }
        String name = PrivateFiles.keep(file, () -> "node-" + PrivateFiles.randomHex(6));
        if (!name.matches(NODE_NAME)) {
            throw new Refusal(file + " must hold 1 to 23 letters, digits, '-' or '_'.");
        }
        return name;
    }

    /** Gives a new folder its node's name. Null leaves that to chance. */
    public void name(@Nullable String wanted) throws IOException {
        if (wanted == null) {
            return;
        }
        if (!wanted.matches(NODE_NAME)) {
            throw new Refusal("--node-name must be 1 to 23 letters, digits, '-' or '_'.");
        }
        String name = PrivateFiles.keep(root.resolve("node-name"), () -> wanted);
        if (!name.equals(wanted)) {
            throw new Refusal(
                    "%s belongs to the node %s, whose transactions only that name can settle. Give --node-name %s an empty data folder."
                            .formatted(root, name, wanted));
        }
    }

    /** Tells this folder's journal and transaction log from another's under the same node name. */
    public String id() throws IOException {
        return PrivateFiles.keep(wildflyData().resolve("folder-id"), () -> PrivateFiles.randomHex(8));
    }

    public boolean hasBrokerJournal() {
        return Files.exists(wildflyData().resolve("activemq"));
    }

    public Path adminPassword() {
        return root.resolve("admin-password");
    }

    public Path settings() {
        return root.resolve("lockstep.properties");
    }

    /** The user's own changes to WildFly's configuration. */
    public Path script() {
        return root.resolve("wildfly.cli");
    }

    public Path deployments() {
        return root.resolve("deployments");
    }

    public Path logs() {
        return root.resolve("logs");
    }

    public Path postgres() {
        return root.resolve("postgres");
    }

    public Path postgresPassword() {
        return root.resolve("postgres-password");
    }

    /** The broker's journal and the transaction log. */
    public Path wildflyData() {
        return root.resolve("wildfly");
    }

    public Path configuration() {
        return root.resolve("configuration");
    }

    public Path temporary() {
        return root.resolve("tmp");
    }
}
