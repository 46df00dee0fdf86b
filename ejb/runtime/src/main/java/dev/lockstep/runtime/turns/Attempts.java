package dev.lockstep.runtime.turns;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Objects;

/** Counts lone runs before they begin, so that one which takes its node down with it is not tried for ever. */
@ApplicationScoped
public class Attempts {
    /** Instances whose last lone run did come back, but could not say so: the database was away. */
    private final Cache<InstanceId, Boolean> excused =
            CacheBuilder.newBuilder().maximumSize(10_000).build();

    @Inject
    Database database;

    /** Commits by itself. Yields how many runs have begun from this state and not come back, this one included. */
    int record(Instance instance) {
        boolean afresh = excused.getIfPresent(instance.id()) != null;
        Integer count = database.first("""
                insert into lockstep.attempt as a (instance_id, revision, count) values (?, ?, 1)
                on conflict (instance_id) do update
                set revision = excluded.revision,
                    count = case when a.revision = excluded.revision and not ? then a.count + 1 else 1 end
                returning count
                """, row -> row.getInt(1), instance.id(), instance.movedAt(), afresh);
        excused.invalidate(instance.id());
        return Objects.requireNonNull(count);
    }

    void forget(InstanceId id) {
        database.update("delete from lockstep.attempt where instance_id = ?", id);
    }

    void excuse(Instance instance) {
        excused.put(instance.id(), true);
    }
}
