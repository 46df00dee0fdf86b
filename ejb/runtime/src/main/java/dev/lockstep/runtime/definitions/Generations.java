package dev.lockstep.runtime.definitions;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.runtime.node.Node;
import dev.lockstep.runtime.node.Nodes;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Objects;

/** Lets a change to the definitions be live on every node by the time its call returns. */
@ApplicationScoped
public class Generations implements Chore {
    private static final Duration PAUSE = Duration.ofMillis(25);

    private volatile long reported;

    @Inject
    Database database;

    @Inject
    Definitions definitions;

    @Inject
    Node node;

    /**
     * Called when a change has committed. Returns when every node that is up has loaded it, or else when none can still
     * be trusting what it read before.
     */
    void spread() {
        long giveUp = System.nanoTime() + Definitions.TRUSTED.toNanos();
        Long generation = database.first("select nextval('lockstep.generation')", row -> row.getLong(1));
        definitions.run();
        String lagging = "select from lockstep.node where id <> ? and generation < ? and " + Nodes.IS_UP;
        while (database.exists(lagging, node.id(), generation) && System.nanoTime() - giveUp < 0) {
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
    }

    @Override
    public void run() {
        long generation = Objects.requireNonNull(
                database.first("select last_value from lockstep.generation", row -> row.getLong(1)));
        if (generation != reported) {
            definitions.run();
            database.update("update lockstep.node set generation = ? where id = ?", generation, node.id());
            reported = generation;
        }
    }
}
