package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.function.Supplier;

/** Runs several queries on one view of the database, in which an instance that moves meanwhile is seen exactly once. */
@ApplicationScoped
public class Snapshots {
    @Inject
    Database database;

    @Inject
    Transactions transactions;

    /**
     * For queries that are written for an index. Their plans stay right when they were cached while the tables were empty,
     * and take only one core from the engine.
     */
    public <T> T byIndexes(Supplier<T> queries) {
        return transactions.inNew(() -> {
            database.execute("""
                    set transaction isolation level repeatable read, read only;
                    set local enable_seqscan = off;
                    set local enable_bitmapscan = off;
                    set local max_parallel_workers_per_gather = 0;
                    set local jit = off
                    """);
            return queries.get();
        });
    }
}
