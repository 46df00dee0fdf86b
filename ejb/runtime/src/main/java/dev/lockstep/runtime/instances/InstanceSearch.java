package dev.lockstep.runtime.instances;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Page;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists instances, newest first. Each part of a filter has an index in the order of ids. A search goes down them
 * together, always by the one that is sparsest there, so its cost is bounded by its rarest part.
 */
@ApplicationScoped
public class InstanceSearch {
    private static final int LONGEST_STRIDE = 4000;
    private static final int FEWEST_ROWS = 200;

    /**
     * Each part that is given must hold.
     *
     * @param labels each as {@code name:value}
     * @param error a type, which takes in the types beneath it
     * @param group as {@link Cohort#group} has it
     */
    public record Filter(
            @Nullable String workflow,
            @Nullable Integer version,
            @Nullable String status,
            @Nullable String key,
            List<String> labels,
            @Nullable String error,
            @Nullable String step,
            @Nullable InstanceId parent,
            @Nullable String group) {

        private static final int MOST_LABELS = 20;

        public Filter {
            List<String> statuses =
                    Arrays.stream(Status.values()).map(Status::label).toList();
            if (status != null && !statuses.contains(status)) {
                throw Refusal.invalid("'%s' is no status.%s The statuses are %s."
                        .formatted(status, Spelling.suggest(status, statuses), String.join(", ", statuses)));
            }
            if (labels.size() > MOST_LABELS) {
                throw Refusal.invalid("A filter takes at most " + MOST_LABELS + " labels.");
            }
            for (String label : labels) {
                if (!label.contains(":")) {
                    throw Refusal.invalid("A label is given as name:value, and '" + label + "' has no colon.");
                }
            }
            labels = labels.stream().map(Instance::searchable).toList();
            error = error == null ? null : Columns.storable(error);
        }

        public boolean matches(Instance instance) {
            return admits(instance.status, instance.workflow, instance.version, instance.errorType)
                    && (step == null || listed(instance.steps).contains(step))
                    && (group == null || group.equals(Cohort.groupOf(instance)))
                    && (key == null || key.equals(instance.key))
                    && (parent == null || parent.equals(instance.parent()))
                    && listed(instance.labels).containsAll(labels);
        }

        boolean narrowsCohorts() {
            return workflow != null
                    || version != null
                    || status != null
                    || error != null
                    || step != null
                    || group != null;
        }

        Stream<Status> statuses() {
            return Arrays.stream(Status.values())
                    .filter(each -> status == null || status.equals(each.label()))
                    .filter(each -> step == null || !each.isEnded());
        }

        /** Whether a member may match. */
        boolean admits(Cohort cohort) {
            return admits(cohort.status(), cohort.workflow(), cohort.version(), cohort.errorType())
                    && (group == null || group.equals(cohort.group()))
                    && (step == null || cohort.steps() == null || cohort.steps().contains(step));
        }

        private boolean admits(String itsStatus, String itsWorkflow, int itsVersion, @Nullable String itsError) {
            return (status == null || status.equals(itsStatus))
                    && (workflow == null || workflow.equals(itsWorkflow))
                    && (version == null || version == itsVersion)
                    && (error == null || (itsError != null && (itsError + ".").startsWith(error + ".")));
        }

        private static List<String> listed(String @Nullable [] texts) {
            return texts == null ? List.of() : Arrays.asList(texts);
        }
    }

    @Inject
    Database database;

    @Inject
    Snapshots snapshots;

    @Inject
    Trails trails;

    /** The instances have no state, since that may be large and a list does not show it. */
    public Page<Instance> search(Filter filter, Page.Request page) {
        UUID before = page.before();
        return page.cut(snapshots.byIndexes(() -> find(filter, before, page.limit() + 1)), Instance::id);
    }

    private List<Instance> find(Filter filter, UUID start, int wanted) {
        List<Trails.Trail> all = trails.of(filter);
        List<Instance> found = new ArrayList<>();
        UUID before = start;
        for (int stride = wanted; ; stride = Math.min(LONGEST_STRIDE, stride * 4)) {
            List<List<UUID>> stretches = new ArrayList<>();
            for (Trails.Trail trail : all) {
                stretches.add(trail.below(before, stride));
            }
            List<UUID> sparsest = Collections.min(
                    stretches,
                    Comparator.<List<UUID>>comparingInt(List::size)
                            .thenComparing(ids -> ids.isEmpty() ? start : Iterables.getLast(ids)));
            for (List<UUID> ids : Lists.partition(notRuledOut(sparsest, stretches), Math.max(wanted, FEWEST_ROWS))) {
                rows(ids).stream().filter(filter::matches).forEach(found::add);
                if (found.size() >= wanted) {
                    return found;
                }
            }
            if (sparsest.size() < stride) {
                return found;
            }
            before = Iterables.getLast(sparsest);
        }
    }

    /** Leaves out the ids that another trail has passed without meeting, which saves reading their rows. */
    private static List<UUID> notRuledOut(List<UUID> candidates, List<List<UUID>> stretches) {
        return candidates.stream()
                .filter(id -> stretches.stream().allMatch(ids -> {
                    int at = Collections.binarySearch(ids, id, Comparator.reverseOrder());
                    return at >= 0 || -at - 1 == ids.size();
                }))
                .toList();
    }

    private List<Instance> rows(List<UUID> ids) {
        return database.list("""
                select id, parent_id, revision, history_size, started_at, ended_at, due_at, purge_at, version, unread,
                       depth, careful, setbacks, awaited, status, workflow, key, started_by, setback, error_type, error,
                       steps, labels, moved_at, ''::bytea as state, false as noticed
                from lockstep.instance where id = any (?) order by id desc
                """, Instance::new, (Object) ids.toArray(UUID[]::new));
    }
}
