package dev.lockstep.it.harness;

import dev.lockstep.launcher.process.Ports;
import dev.lockstep.launcher.process.Refusal;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;

/** Folders and ports that nothing else uses. The folders are kept until the next run, for their logs. */
final class Scratch {
    /** Runs that share a machine begin at different offsets. */
    private static final AtomicInteger OFFSET =
            new AtomicInteger(1000 + (int) (ProcessHandle.current().pid() % 28) * 100);

    private Scratch() {}

    static Path folder(String name) {
        Path folder = Path.of(System.getProperty("lockstep.servers", "target/servers"), name);
        return Unchecked.get(() -> {
            FileUtils.cleanDirectory(Files.createDirectories(folder).toFile());
            return folder.toRealPath();
        });
    }

    static Ports ports() {
        while (true) {
            var ports = new Ports(InetAddress.getLoopbackAddress(), OFFSET.getAndIncrement());
            try {
                Unchecked.run(() -> ports.requireFree(true));
                return ports;
            } catch (Refusal inUse) {
                System.err.println(inUse.getMessage());
            }
        }
    }
}
