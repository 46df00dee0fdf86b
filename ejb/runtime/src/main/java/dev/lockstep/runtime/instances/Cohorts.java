package dev.lockstep.runtime.instances;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Cohort}s, at the cost of one index lookup for each. */
@ApplicationScoped
public class Cohorts {
    private static final String LAST_NAME = Character.toString(Character.MAX_CODE_POINT);

    @Inject
    Database database;

    /** Those that have one of the statuses, of one workflow or of all. */
    public List<Cohort> find(Stream<Status> statuses, @Nullable String workflow) {
        // Backwards, since a cohort's newest entry is the least likely to be dead.
        return database.list(
                """
                with recursive cohort (status, workflow, version, place, steps, error_type) as (
                    select status collate "C", ?::text collate "C", 2147483647, 0::bigint, null::text[], null::text collate "C"
                    from unnest(?::text[]) status
                    union all
                    select next.* from cohort c, lateral (
                        select status, workflow, version, place, steps, error_type from lockstep.instance
                        where status = c.status and (workflow, version, place) < (c.workflow, c.version, c.place)
                          and workflow >= ?
                        order by workflow desc, version desc, place desc limit 1) next)
                select * from cohort where version < 2147483647
                """,
                Cohort::read,
                workflow == null ? LAST_NAME : workflow,
                statuses.map(Status::label).toArray(String[]::new),
                workflow == null ? "" : workflow);
    }
}
