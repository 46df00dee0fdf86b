package dev.lockstep.api.spi;

import dev.lockstep.api.WorkflowException;
import dev.lockstep.api.Workflows;
import jakarta.enterprise.inject.spi.DeploymentException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The server's deployed archives, and the engine's way in. Either side may come and go while the other stays. */
public final class Archives {
    /** Archives start side by side with the engine, and may call it as they do. */
    private static final int ENGINE_WAIT_SECONDS = 60;

    private static final Map<String, Archive> deployed = new LinkedHashMap<>();
    private static @Nullable Consumer<List<Archive>> watcher;
    private static volatile CompletableFuture<Function<Archive, Workflows>> engine = new CompletableFuture<>();

    private Archives() {}

    /** Tells the watcher of all archives, now and after each change. Null ends that. */
    public static synchronized void watch(@Nullable Consumer<List<Archive>> newWatcher) {
        watcher = newWatcher;
        announce();
    }

    public static synchronized List<Archive> all() {
        return List.copyOf(deployed.values());
    }

    /** From now on the engine takes the archives' calls. */
    public static void open(Function<Archive, Workflows> workflows) {
        engine.obtrudeValue(workflows);
    }

    public static void close() {
        engine = new CompletableFuture<>();
    }

    static synchronized void add(Archive archive) {
        // A deployment that failed half way is never told to shut down, so its successor takes its place.
        deployed.remove(archive.name());
        for (Archive other : deployed.values()) {
            for (StepMethod step : archive.steps().values()) {
                StepMethod rival = other.steps().get(step.name());
                if (rival != null) {
                    throw new DeploymentException(StepRules.sameName(step, rival + " in " + other.name()));
                }
            }
        }
        deployed.put(archive.name(), archive);
        announce();
    }

    static synchronized void remove(Archive archive) {
        deployed.remove(archive.name(), archive);
        announce();
    }

    static Workflows engineFor(Archive archive) {
        try {
            return engine.get(ENGINE_WAIT_SECONDS, TimeUnit.SECONDS).apply(archive);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkflowException.Unavailable("Interrupted while waiting for Lockstep to start.");
        } catch (ExecutionException | TimeoutException e) {
            throw new WorkflowException.Unavailable(
                    "Lockstep has not started in this server within " + ENGINE_WAIT_SECONDS + " s. See its log.");
        }
    }

    private static void announce() {
        if (watcher != null) {
            watcher.accept(all());
        }
    }
}
