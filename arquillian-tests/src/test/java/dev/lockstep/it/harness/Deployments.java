package dev.lockstep.it.harness;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** Deploys archives as users do: by putting them in the data folder, where they also are after a restart. */
public record Deployments(Server server) {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    /** An archive of the same name is first undeployed. A failure throws, with WildFly's reason. */
    public void deploy(Archive<?> archive) {
        undeploy(archive.getName());
        Path draft = server.folder().temporary().resolve(archive.getName());
        archive.as(ZipExporter.class).exportTo(draft.toFile(), true);
        Unchecked.run(() -> Files.move(draft, file(archive.getName()), ATOMIC_MOVE));
        Path failed = file(archive.getName() + ".failed");
        Await.within(PATIENCE, () -> {
            String reason = Files.exists(failed) ? Files.readString(failed) : "";
            if (!reason.isEmpty()) {
                throw new IllegalStateException(archive.getName() + " was not deployed: " + reason);
            }
            assertThat(file(archive.getName() + ".deployed")).exists();
        });
    }

    public void undeploy(String name) {
        Unchecked.run(() -> {
            boolean running = Files.exists(file(name + ".deployed")) && server.isRunning();
            Files.deleteIfExists(file(name));
            if (running) {
                Await.within(
                        PATIENCE, () -> assertThat(file(name + ".undeployed")).exists());
            }
            for (String marker : new String[] {".deployed", ".undeployed", ".failed"}) {
                Files.deleteIfExists(file(name + marker));
            }
        });
    }

    private Path file(String name) {
        return server.folder().deployments().resolve(name);
    }
}
