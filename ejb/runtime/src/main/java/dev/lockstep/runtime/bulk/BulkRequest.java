package dev.lockstep.runtime.bulk;

import dev.lockstep.core.values.ValueReader;
import dev.lockstep.core.values.ValueWriter;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceSearch;
import dev.lockstep.runtime.storage.Document;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an operator wants done, and to which instances.
 *
 * @param set for a retry: variables to change first
 * @param skip for a retry: pass over the failed step
 * @param version for a migration: where to
 */
public record BulkRequest(
        InstanceSearch.Filter filter,
        Action action,
        Map<String, @Nullable Object> set,
        boolean skip,
        @Nullable Integer version,
        @Nullable String reason,
        boolean dryRun) {

    /** Both are copied into every instance. */
    private static final int LONGEST_REASON = 1000;

    private static final int LARGEST_SET = 100_000;

    public BulkRequest {
        if (Filters.toValue(filter).isEmpty()) {
            throw Refusal.invalid("The filter is empty, and would match every instance. Give at least one of "
                    + String.join(", ", Filters.NAMES) + ".");
        }
        if (action != Action.RETRY && (skip || !set.isEmpty())) {
            throw Refusal.invalid("'set' and 'skip' go only with the action retry.");
        }
        if (action != Action.MIGRATE && version != null) {
            throw Refusal.invalid(
                    "'version' goes only with the action migrate. To choose by it, put it in the filter.");
        }
        if (action == Action.MIGRATE && (version == null || filter.workflow() == null)) {
            throw Refusal.invalid("A migration needs the 'version' to move to, and a 'workflow' in the filter.");
        }
        if (reason != null && reason.length() > LONGEST_REASON) {
            throw Refusal.invalid("'reason' is over the limit of " + LONGEST_REASON + " characters.");
        }
        if (Values.size(Values.map(set)) > LARGEST_SET) {
            throw new Refusal(Refusal.Kind.TOO_LARGE, "'set' is over the limit of 100 kB.");
        }
    }

    /** Whether it takes more than the filter to tell what the action would do. */
    boolean dependsOnState() {
        return action == Action.RETRY || action == Action.MIGRATE;
    }

    Document toDocument() {
        return Document.of("filter", Filters.toValue(filter))
                .and("action", action.label())
                .and("set", set)
                .and("skip", skip)
                .and("version", version == null ? null : (Object) version.longValue())
                .and("reason", reason)
                .and("dryRun", dryRun);
    }

    byte[] encode() {
        ValueWriter out = new ValueWriter();
        out.writeValue(Values.of(toDocument().toMap()));
        return out.toBytes();
    }

    static BulkRequest decode(byte[] stored) {
        Map<String, @Nullable Object> value = Values.asMap(new ValueReader(stored).readValue(), "request");
        return new BulkRequest(
                Filters.read(Values.asMap(value.get("filter"), "filter")),
                Action.parse(Values.text(value.get("action"))),
                Values.asMap(value.get("set"), "set"),
                Boolean.TRUE.equals(value.get("skip")),
                value.get("version") instanceof Long version ? version.intValue() : null,
                (String) value.get("reason"),
                Boolean.TRUE.equals(value.get("dryRun")));
    }
}
