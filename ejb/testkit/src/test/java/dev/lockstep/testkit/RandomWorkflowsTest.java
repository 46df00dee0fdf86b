package dev.lockstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Every simulation also checks that no clean-up runs twice, that all that is owed runs, and that no live instance
 * is left with nothing to wake it. Replay a failure with {@code -Dseed=N}, or search further with {@code -Dseeds=N}.
 */
class RandomWorkflowsTest {

    @Test
    void savingAndReloadingBetweenAnyTwoStepsChangesNoOutcome() {
        forEachSeed(seed -> {
            Simulation reloaded = new Simulation(seed);
            reloaded.engine.commitAfterEveryStep();

            assertThat(reloaded.live(atRest -> {}).outcome()).containsExactlyElementsOf(undisturbed(seed));
        });
    }

    @Test
    void turnsThatAreLostOrCutShortChangeNoOutcome() {
        forEachSeed(seed -> {
            Simulation troubled = troubled(seed);

            assertThat(troubled.live(atRest -> {}).outcome()).containsExactlyElementsOf(undisturbed(seed));
        });
    }

    @Test
    void stoppingBeforeEveryStepAndAssigningEachVariableItsOwnValueChangesNoOutcome() {
        forEachSeed(seed -> {
            Simulation stepped = new Simulation(seed);
            List<String> shown = new ArrayList<>();
            stepped.engine.world.turns.probe = scope -> {
                shown.add(scope.label());
                scope.assign(scope.variables());
            };

            assertThat(stepped.live(atRest -> {}).outcome()).containsExactlyElementsOf(undisturbed(seed));
            assertThat(shown).isNotEmpty();
        });
    }

    @Test
    void migratingToAVersionWithTheSameStepsChangesNoOutcome() {
        forEachSeed(seed -> assertThat(new Simulation(seed)
                        .live(Simulation::migrateToNextEdition)
                        .outcome())
                .containsExactlyElementsOf(undisturbed(seed)));
    }

    @Test
    void eventsBetweenAnyTwoTurnsLeaveNothingStuckOrDoneTwice() {
        forEachSeed(seed -> assertThat(troubled(seed).liveInterrupted().engine.instances())
                .allMatch(instance -> instance.status().isEnded()));
    }

    @Test
    void theSeedsReachEveryEndingAndEveryKindOfCleanUp() {
        String outcomes = LongStream.range(0, 100)
                .mapToObj(seed -> String.join("\n", undisturbed(seed)))
                .collect(Collectors.joining("\n"));

        assertThat(List.of(
                        "COMPLETED",
                        "CANCELLED",
                        "TERMINATED",
                        "once settle",
                        "once finally",
                        "once onCancel",
                        "faulted",
                        "skipped",
                        "ignored",
                        "DeadLetter"))
                .allMatch(outcomes::contains);
    }

    private static List<String> undisturbed(long seed) {
        Simulation simulation = new Simulation(seed);
        simulation.engine.world.turns.unsaved = new HashMap<>();
        return simulation.live(atRest -> {}).outcome();
    }

    private static Simulation troubled(long seed) {
        Simulation simulation = new Simulation(seed);
        Random trouble = new Random(seed);
        simulation.engine.world.turns.hurried = () -> trouble.nextInt(5) == 0;
        simulation.engine.world.turns.crashes = () -> trouble.nextInt(4) == 0;
        return simulation;
    }

    private static void forEachSeed(LongConsumer property) {
        Long only = Long.getLong("seed");
        LongStream seeds = only != null ? LongStream.of(only) : LongStream.range(0, Long.getLong("seeds", 150));
        seeds.forEach(seed -> {
            try {
                property.accept(seed);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("With -Dseed=" + seed + ": " + new RandomWorkflow(seed).source(0), e);
            }
        });
    }
}
