package dev.lockstep.runtime.node;

import dev.lockstep.core.values.Durations;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import org.eclipse.microprofile.config.ConfigProvider;

/** The engine's settings, read once from MicroProfile Config. */
@ApplicationScoped
public class Settings {
    private final Duration lockWait = Durations.parse(read("lock-wait", "5s"));
    private final String nodeName = read("node-name", System.getProperty("jboss.node.name", "lockstep"));

    /** How long a caller waits for an instance that another turn holds. */
    public Duration lockWait() {
        return lockWait;
    }

    public String nodeName() {
        return nodeName;
    }

    private static String read(String name, String fallback) {
        return ConfigProvider.getConfig(Settings.class.getClassLoader())
                .getOptionalValue("lockstep." + name, String.class)
                .orElse(fallback);
    }
}
