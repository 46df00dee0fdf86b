package dev.lockstep.runtime.instances;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.runtime.bulk.Filters;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.overview.Faults;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class GroupFilterTest {
    @Test
    void aGroupLeavesOutTheTypesBeneathItsOwn() {
        var filter = filter("payment", "charge");

        assertThat(filter.matches(faulted("payment", "charge"))).isTrue();
        assertThat(filter.admits(cohort("payment", "charge"))).isTrue();
        assertThat(filter.matches(faulted("payment.declined", "charge"))).isFalse();
        assertThat(filter.admits(cohort("payment.declined", "charge"))).isFalse();
    }

    @Test
    void aGroupWithNoStepLeavesOutThoseAtAStep() {
        var filter = filter("payment");

        assertThat(filter.matches(faulted("payment"))).isTrue();
        assertThat(filter.matches(faulted("payment", "charge"))).isFalse();
    }

    /** As a bulk job reads it back. */
    private static InstanceSearch.Filter filter(String error, String... steps) {
        String step = steps.length == 1 ? steps[0] : null;
        var group = new Faults.Group(cohort(error, steps).group(), "pay", 1, step, error, "", InstanceId.next(), 1);
        return Filters.read(Filters.toValue(group.filter()));
    }

    private static Cohort cohort(String error, String... steps) {
        return new Cohort("faulted", "pay", 1, Cohort.place(steps, error), List.of(steps), error);
    }

    private static Instance faulted(String error, String... steps) {
        var deployed = new Deployed(Definition.parse("{workflow: pay, steps: [{log: a}]}", Surroundings.ANY), 1);
        var instance = new Instance(InstanceId.next(), deployed, null, "admin", null, Instant.EPOCH);
        instance.status = "faulted";
        instance.errorType = error;
        instance.steps = steps.length == 0 ? null : steps;
        return instance;
    }
}
