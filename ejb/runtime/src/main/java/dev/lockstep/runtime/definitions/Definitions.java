package dev.lockstep.runtime.definitions;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.Cohorts;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiled definitions, kept in memory. Which version is the newest is read again every second. */
@ApplicationScoped
public class Definitions implements Chore {
    /** Characters of source whose compiled form is kept. */
    private static final long CACHE_SIZE = 8_000_000;

    /** A node that has not read the newest versions for this long, as after a freeze, looks each one up. */
    static final Duration TRUSTED = Duration.ofSeconds(3);

    private record Head(String name, int version, boolean active) {}

    private volatile long readNanos;
    private final Map<String, Head> heads = new ConcurrentHashMap<>();
    private final Cache<WorkflowVersion.Key, Deployed> compiled = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHE_SIZE)
            .weigher((WorkflowVersion.Key key, Deployed deployed) ->
                    deployed.definition().source().length())
            .build();

    private Set<Head> announced = Set.of();

    @Inject
    Database database;

    @Inject
    Cohorts cohorts;

    @Inject
    Event<Refreshed> refreshes;

    /** The version that new instances get. */
    public Deployed toStart(String workflow) {
        Head head = System.nanoTime() - readNanos < TRUSTED.toNanos() ? head(workflow) : lookUp(workflow);
        if (!head.active()) {
            throw Refusal.conflict("Workflow '" + workflow + "' is deactivated. Activate it to start instances.");
        }
        return version(workflow, head.version());
    }

    /** The same if it is known without asking the database, and otherwise null. */
    public @Nullable Deployed ifStartable(String workflow) {
        Head head = System.nanoTime() - readNanos < TRUSTED.toNanos() ? heads.get(workflow) : null;
        return head == null || !head.active() ? null : ifLoaded(workflow, head.version());
    }

    /** Refuses a name that no workflow has. */
    public void requireKnown(String workflow) {
        head(workflow);
    }

    public Deployed version(String workflow, int version) {
        Deployed found = ifLoaded(workflow, version);
        if (found == null) {
            String source = database.first(
                    "select source from lockstep.workflow_version where workflow = ? and version = ?",
                    row -> row.getString(1),
                    workflow,
                    version);
            if (source == null) {
                throw Refusal.notFound("Workflow '" + workflow + "' has no version " + version + ".");
            }
            found = new Deployed(Definition.parse(source, Surroundings.ANY), version);
            compiled.put(new WorkflowVersion.Key(workflow, version), found);
        }
        return found;
    }

    public @Nullable Deployed ifLoaded(String workflow, int version) {
        return compiled.getIfPresent(new WorkflowVersion.Key(workflow, version));
    }

    /** The versions that this node has in memory. */
    public Stream<Deployed> loaded() {
        return compiled.asMap().values().stream();
    }

    /** The newest version of each active workflow: those whose triggers are live. */
    public List<Deployed> live() {
        return heads.values().stream()
                .filter(Head::active)
                .flatMap(head -> ifReadable(head.name(), head.version()))
                .toList();
    }

    /** The newest version of each workflow, and the older ones on which instances still live. */
    public List<Deployed> inUse() {
        Stream<Status> live = Arrays.stream(Status.values()).filter(status -> !status.isEnded());
        return Stream.concat(
                        read().stream().map(head -> new WorkflowVersion.Key(head.name(), head.version())),
                        cohorts.find(live, null).stream()
                                .map(cohort -> new WorkflowVersion.Key(cohort.workflow(), cohort.version())))
                .distinct()
                .flatMap(key -> ifReadable(key.workflow(), key.version()))
                .toList();
    }

    /** One that this build cannot compile must not stop the others. Whoever tries to run it is told why. */
    private Stream<Deployed> ifReadable(String workflow, int version) {
        try {
            return Stream.of(version(workflow, version));
        } catch (BadDefinition unreadable) {
            return Stream.empty();
        }
    }

    /** One at a time, so that an older reading never overwrites a newer one. */
    @Override
    public synchronized void run() {
        long asked = System.nanoTime();
        List<Head> stored = read();
        stored.forEach(head -> heads.put(head.name(), head));
        readNanos = asked;
        Set<Head> now = Set.copyOf(stored);
        if (!now.equals(announced)) {
            refreshes.fire(new Refreshed());
            announced = now;
        }
    }

    private Head head(String workflow) {
        Head head = heads.get(workflow);
        if (head == null) {
            read().forEach(stored -> heads.putIfAbsent(stored.name(), stored));
            head = heads.get(workflow);
        }
        if (head == null) {
            throw Refusal.notFound(
                    "No workflow is named '" + workflow + "'." + Spelling.suggest(workflow, heads.keySet()));
        }
        return head;
    }

    private Head lookUp(String workflow) {
        Head stored = database.first(
                "select version, active from lockstep.workflow where name = ?",
                row -> new Head(workflow, row.getInt(1), row.getBoolean(2)),
                workflow);
        return stored != null ? stored : head(workflow);
    }

    private List<Head> read() {
        return database.list(
                "select name, version, active from lockstep.workflow",
                row -> new Head(row.getString(1), row.getInt(2), row.getBoolean(3)));
    }
}
