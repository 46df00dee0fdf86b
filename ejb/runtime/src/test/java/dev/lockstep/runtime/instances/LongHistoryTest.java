package dev.lockstep.runtime.instances;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.storage.Page;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class LongHistoryTest {
    private final Instance instance = new Instance(
            InstanceId.next(),
            new Deployed(Definition.parse("{workflow: long, steps: [{log: a}]}", Surroundings.ANY), 1),
            null,
            "admin",
            null,
            Instant.EPOCH);
    private final Journal journal = new Journal(instance);
    private int read;

    private final History history = new History() {
        @Override
        List<Entry> between(InstanceId id, long after, long last) {
            List<Entry> found = journal.entries().subList((int) Math.max(0, after), (int) last);
            read += found.size();
            return found;
        }
    };

    @Test
    void itIsPagedFromTheNewestEndOrFromAnyEntry() {
        pass("a", 5);

        assertThat(page(null).items()).extracting(Entry::seq).containsExactly(5L, 4L);
        assertThat(page(page(null).next()).items()).extracting(Entry::seq).containsExactly(3L, 2L);
        assertThat(page("99").items()).extracting(Entry::seq).containsExactly(5L, 4L);
        assertThat(page("3").next()).isNull();
        assertThat(page("-1").items()).isEmpty();
    }

    @Test
    void itsDoneStepsAreReadAStretchAtATimeUntilNoneIsMissing() {
        var done = new DoneSteps(history);
        pass("early", 50_000);
        pass("middle", 1);
        pass("loop", 50_000);
        pass("late", 1);

        DoneSteps.Found found = done.of(instance);
        assertThat(found.complete()).isFalse();
        assertThat(found.steps()).contains("early", "late");
        assertThat(read).isLessThan(12_000);
        while (!found.complete()) {
            found = done.of(instance);
        }

        assertThat(found.steps()).containsExactlyInAnyOrder("early", "middle", "loop", "late");
    }

    @Test
    void aMigrationKeepsTheDoneStepsThatHaveAnIdAndDropsThoseKnownByTheirPath() {
        var done = new DoneSteps(history);
        pass("steps[0]", 1);
        pass("charge", 1);
        assertThat(done.of(instance).steps()).containsExactlyInAnyOrder("steps[0]", "charge");

        journal.add(Instant.EPOCH, "migrated", null, null, null);
        pass("steps[3]", 1);

        assertThat(done.of(instance).steps()).containsExactlyInAnyOrder("charge", "steps[3]");
    }

    private void pass(String step, int times) {
        for (int i = 0; i < times; i++) {
            journal.add(Instant.EPOCH, "step", step, null, null);
        }
    }

    private Page<Entry> page(String after) {
        return history.newestFirst(instance, new Page.Request(2, after));
    }
}
