package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The indexes that a search can follow. Each yields the ids of instances, newest first. */
@Dependent
class Trails {
    interface Trail {
        List<UUID> below(UUID before, int limit);
    }

    @Inject
    Database database;

    @Inject
    Cohorts cohorts;

    /** At least one. Whatever matches the filter lies on all of them. */
    List<Trail> of(InstanceSearch.Filter filter) {
        List<Trail> trails = new ArrayList<>();
        String key = filter.key();
        if (key != null) {
            trails.add((before, limit) -> ids("""
                    select k.instance_id from lockstep.workflow w, lateral (
                        select instance_id from lockstep.business_key where workflow = w.name and key = ? limit 1) k
                    where k.instance_id < ?
                    union
                    (select instance_id from lockstep.former_key where (key, instance_id) < (?, ?) and key >= ?
                     order by key desc, instance_id desc limit ?)
                    order by 1 desc limit ?
                    """, key, before, key, before, key, limit, limit));
        }
        InstanceId parent = filter.parent();
        if (parent != null) {
            trails.add((before, limit) -> ids("""
                    select id from lockstep.instance where (parent_id, id) < (?, ?) and parent_id >= ?
                    order by parent_id desc, id desc limit ?
                    """, parent, before, parent, limit));
        }
        List<Cohort> admitted = !filter.narrowsCohorts()
                ? null
                : cohorts.find(filter.statuses(), filter.workflow()).stream()
                        .filter(filter::admits)
                        .collect(Collectors.toCollection(ArrayList::new));
        if (!filter.labels().isEmpty()) {
            // Two long trails that never meet are followed to their ends, unless their workflows tell them apart.
            Set<String> workflows = new HashSet<>(workflowsWith(filter.labels()));
            if (admitted != null) {
                admitted.removeIf(cohort -> !workflows.contains(cohort.workflow()));
                workflows.retainAll(admitted.stream().map(Cohort::workflow).collect(Collectors.toSet()));
            }
            filter.labels().forEach(label -> trails.add(labelled(label, workflows.toArray(String[]::new))));
        }
        if (admitted != null) {
            trails.add(members(admitted));
        }
        if (trails.isEmpty()) {
            trails.add((before, limit) ->
                    ids("select id from lockstep.instance where id < ? order by id desc limit ?", before, limit));
        }
        return trails;
    }

    private List<String> workflowsWith(List<String> labels) {
        long names =
                labels.stream().map(label -> label.split(":", 2)[0]).distinct().count();
        if (names < Set.copyOf(labels).size()) {
            // An instance has one value for each name.
            return List.of();
        }
        return database.list("""
                select name from lockstep.workflow w
                where not exists (
                    select from unnest(?::text[]) wanted
                    where (select true from lockstep.label where label = wanted and workflow = w.name limit 1) is null)
                """, row -> row.getString(1), (Object) labels.toArray(String[]::new));
    }

    private Trail labelled(String label, String[] workflows) {
        return (before, limit) -> ids("""
                select l.instance_id from unnest(?::text[]) w (name), lateral (
                    select instance_id from lockstep.label where label = ? and workflow = w.name and instance_id < ?
                    order by instance_id desc limit ?) l
                order by 1 desc limit ?
                """, workflows, label, before, limit, limit);
    }

    /**
     * Only the cohorts with the newest members can reach the page. The place is a range and not an equality, so that no
     * statistics can tempt the planner to get the order from the primary key, and read the whole table for it.
     */
    private Trail members(List<Cohort> all) {
        String[] statuses = all.stream().map(Cohort::status).toArray(String[]::new);
        String[] workflows = all.stream().map(Cohort::workflow).toArray(String[]::new);
        int[] versions = all.stream().mapToInt(Cohort::version).toArray();
        long[] places = all.stream().mapToLong(Cohort::place).toArray();
        return (before, limit) -> ids("""
                with newest as materialized (
                    select c.*, head.id
                    from unnest(?::text[], ?::text[], ?::int[], ?::bigint[]) c (status, workflow, version, place), lateral (
                        select id from lockstep.instance
                        where status = c.status and workflow = c.workflow and version = c.version
                          and (place, id) < (c.place, ?) and place >= c.place
                        order by place desc, id desc limit 1) head
                    order by head.id desc limit ?)
                select member.id from newest c, lateral (
                    select id from lockstep.instance
                    where status = c.status and workflow = c.workflow and version = c.version
                      and (place, id) <= (c.place, c.id) and place >= c.place
                    order by place desc, id desc limit ?) member
                order by 1 desc limit ?
                """, statuses, workflows, versions, places, before, limit, limit, limit);
    }

    private List<UUID> ids(String sql, @Nullable Object... values) {
        return database.list(sql, row -> row.getObject(1, UUID.class), values);
    }
}
