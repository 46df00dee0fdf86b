package dev.lockstep.runtime.node;

import dev.lockstep.core.values.Durations;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import org.eclipse.microprofile.config.ConfigProvider;

/** The engine's settings, read once from MicroProfile Config. */
@ApplicationScoped
public class Settings {
    private final Duration lockWait = Durations.parse(read("lock-wait", "5s"));
    private final boolean optimistic = isOptimistic(read("locking", "pessimistic"));
    private final Duration requestPatience = Durations.parse(read("request-patience", "1h"));
    private final int mostCalls = Integer.parseInt(read("most-calls", "1000"));
    private final String nodeName = read("node-name", System.getProperty("jboss.node.name", "lockstep"));

    /** How long a caller waits for an instance that another turn holds. */
    public Duration lockWait() {
        return lockWait;
    }

    /** Whether a caller's event reads its instance without locking it. */
    public boolean isOptimistic() {
        return optimistic;
    }

    /** For how long a queued request is tried again. */
    public Duration requestPatience() {
        return requestPatience;
    }

    /** How many REST calls may be under way or waiting for a thread. */
    public int mostCalls() {
        return mostCalls;
    }

    public String nodeName() {
        return nodeName;
    }

    private static boolean isOptimistic(String locking) {
        if (!locking.equals("pessimistic") && !locking.equals("optimistic")) {
            throw new IllegalArgumentException("lockstep.locking is pessimistic or optimistic, not '" + locking + "'.");
        }
        return locking.equals("optimistic");
    }

    private static String read(String name, String fallback) {
        return ConfigProvider.getConfig(Settings.class.getClassLoader())
                .getOptionalValue("lockstep." + name, String.class)
                .orElse(fallback);
    }
}
