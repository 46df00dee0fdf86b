package dev.lockstep.runtime.instances;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Page;
import jakarta.ejb.Stateless;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists instances, newest first. */
@Stateless
public class InstanceSearch {

    /**
     * Each part that is given must hold.
     *
     * @param labels each as {@code name:value}
     * @param error a type, which takes in the types beneath it
     */
    public record Filter(
            @Nullable String workflow,
            @Nullable Integer version,
            @Nullable String status,
            @Nullable String key,
            List<String> labels,
            @Nullable String error,
            @Nullable String step,
            @Nullable InstanceId parent) {

        public Filter {
            List<String> statuses =
                    Arrays.stream(Status.values()).map(Status::label).toList();
            if (status != null && !statuses.contains(status)) {
                throw Refusal.invalid("'%s' is no status.%s The statuses are %s."
                        .formatted(status, Spelling.suggest(status, statuses), String.join(", ", statuses)));
            }
            for (String label : labels) {
                if (!label.contains(":")) {
                    throw Refusal.invalid("A label is given as name:value, and '" + label + "' has no colon.");
                }
            }
        }
    }

    /** The state is left out, since it may be large and a list does not show it. */
    private static final String SEARCH = """
            select id, parent_id, revision, history_size, started_at, ended_at, due_at, purge_at, version, unread, depth,
                   careful, setbacks, awaited, status, workflow, key, started_by, setback, error_type, error, steps,
                   labels, moved_at, cast('' as bytea) as state
            from lockstep.instance
            where id < :before
              and (cast(:workflow as text) is null or workflow = :workflow)
              and (cast(:version as integer) is null or version = :version)
              and (cast(:status as text) is null or status = :status)
              and (cast(:key as text) is null or key = :key)
              and (cardinality(cast(:labels as text[])) = 0 or labels @> cast(:labels as text[]))
              and (cast(:error as text) is null
                   or status <> 'completed' and starts_with(error_type || '.', :error || '.'))
              and (cast(:step as text) is null or status <> 'completed' and :step = any (steps))
              and (cast(:parent as text) is null or parent_id = cast(:parent as uuid))
            order by id desc
            limit :limit
            """;

    @PersistenceContext
    EntityManager entities;

    public Page<Instance> search(Filter filter, Page.Request page) {
        // Planned for its values each time, the query sheds the conditions that are not given and finds its index.
        entities.createNativeQuery("set local plan_cache_mode = force_custom_plan")
                .executeUpdate();
        String[] labels = filter.labels().stream()
                .map(label -> Columns.storable(Instance.searchable(label)))
                .toArray(String[]::new);
        List<Instance> found = entities.unwrap(org.hibernate.Session.class)
                .createNativeQuery(SEARCH, Instance.class)
                .setParameter("before", page.before())
                .setParameter("workflow", text(filter.workflow()), String.class)
                .setParameter("version", filter.version(), Integer.class)
                .setParameter("status", filter.status(), String.class)
                .setParameter("key", text(filter.key()), String.class)
                .setParameter("labels", labels, String[].class)
                .setParameter("error", text(filter.error()), String.class)
                .setParameter("step", text(filter.step()), String.class)
                .setParameter("parent", text(filter.parent()), String.class)
                .setParameter("limit", page.limit() + 1)
                .setReadOnly(true)
                .getResultList();
        return page.cut(found, Instance::id);
    }

    private static @Nullable String text(@Nullable Object value) {
        return value == null ? null : Columns.storable(value.toString());
    }
}
