package dev.lockstep.runtime.data;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.Spelling;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** The databases that steps may use: the engine's own, and those listed in {@code lockstep.datasources}. */
@ApplicationScoped
public class Datasources {
    private final Map<String, DataSource> found = new ConcurrentHashMap<>();
    private Set<String> names = Set.of();

    @PostConstruct
    void readNames() {
        names = Collections.unmodifiableSet(new TreeSet<>(ConfigProvider.getConfig()
                .getOptionalValues("lockstep.datasources", String.class)
                .orElse(List.of())));
    }

    /** The further datasources. The engine's own has no name. */
    public Set<String> names() {
        return names;
    }

    public boolean has(@Nullable String name) {
        return name == null || names.contains(name);
    }

    /**
     * The datasource, whose connections join the container's transaction.
     *
     * @param name null for the engine's own database
     * @throws StepError when the server is no longer configured with it
     */
    public DataSource named(@Nullable String name) {
        if (name != null && !has(name)) {
            throw StepError.dooming(WorkflowError.of("data.failed", unknown(name)));
        }
        return found.computeIfAbsent(name == null ? "Lockstep" : name, Datasources::lookUp);
    }

    /** Says that there is no such datasource, and what to do about it. */
    public String unknown(String name) {
        return "There is no datasource '" + name + "'." + Spelling.suggest(name, names())
                + " Add one by starting the server with --datasource " + name + "=JDBC_URL.";
    }

    @SuppressWarnings("BanJNDI") // the name is from the server's configuration, and is looked up locally
    private static DataSource lookUp(String name) {
        try {
            return InitialContext.doLookup("java:/jdbc/" + name);
        } catch (NamingException e) {
            throw new IllegalStateException("The server has no datasource at java:/jdbc/" + name + ".", e);
        }
    }
}
