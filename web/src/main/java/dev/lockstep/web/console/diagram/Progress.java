package dev.lockstep.web.console.diagram;

import dev.lockstep.core.language.Outline;
import dev.lockstep.core.language.Shape;
import dev.lockstep.runtime.instances.Trail;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which steps have completed. A history records that a step begins and not that it ends, so a step is done only where
 * something proves it: it takes no time, it has its answer, the next one has begun, or its block is done. Any other
 * that the history names is merely reached.
 */
public final class Progress {
    private static final Set<String> INSTANT = Set.of(
            "set",
            "log",
            "get",
            "find",
            "create",
            "update",
            "delete",
            "sql",
            "send",
            "signal",
            "exit",
            "cancel",
            "terminate");
    private static final Set<String> ANSWERED = Set.of("receive", "task", "request");
    private static final Set<String> SIDE_BY_SIDE = Set.of("parallel", "pick");
    private static final Set<String> HANDLERS = Set.of("undo", "confirm", "onCancel");

    /** By path. {@code within} and {@code live} take in all that a step encloses. */
    private final Map<String, Trail> own = new HashMap<>();

    private final Map<String, Trail> within = new HashMap<>();
    private final Set<String> live = new HashSet<>();
    private final Set<String> done = new HashSet<>();

    private Progress() {}

    /** The trails and both sets name steps by id or path. */
    public static Marks marks(
            Outline document, Map<String, Trail> trails, Set<String> current, Set<String> failed, boolean completed) {
        Progress progress = new Progress();
        Map<String, String> paths = Diagram.paths(document);
        trails.forEach((step, trail) -> progress.own.merge(Diagram.drawn(step, paths), trail, Trail::and));
        current.forEach(step -> progress.live.add(Diagram.drawn(step, paths)));
        failed.forEach(step -> progress.live.add(Diagram.drawn(step, paths)));
        progress.gather(document);
        boolean exited = document.all()
                .anyMatch(
                        step -> step.kind().equals("exit") && progress.own(step).begun() > 0);
        progress.descend(document, completed && !exited, 0);
        return new Marks(progress.done, current, failed, Set.of(), progress.own.keySet());
    }

    private Trail gather(Outline step) {
        Trail all = own(step);
        for (Outline.Slot slot : step.slots().values()) {
            for (Outline item : slot.items()) {
                all = all.and(gather(item));
                if (live.contains(item.path())) {
                    live.add(step.path());
                }
            }
        }
        within.put(step.path(), all);
        return all;
    }

    /** What began before {@code since} belongs to an earlier round of the block, whose end says nothing of it. */
    private void descend(Outline block, boolean blockDone, long since) {
        block.slots().forEach((key, slot) -> {
            List<Outline> items = slot.items();
            boolean inOrder = slot.shape().equals(Shape.STEPS) && !SIDE_BY_SIDE.contains(key);
            boolean ranOut = blockDone && runsToItsEnd(block, key, since);
            for (int i = 0; i < items.size(); i++) {
                Outline item = items.get(i);
                if (!item.isStep()) {
                    descend(item, ranOut, since);
                    continue;
                }
                Trail trail = own(item);
                boolean followed = inOrder
                        && i + 1 < items.size()
                        && within(items.get(i + 1)).newest() > trail.begun();
                boolean carried = ranOut && trail.begun() > since && (!key.equals("pick") || won(item, items));
                boolean isDone = trail.begun() > trail.skipped()
                        && !live.contains(item.path())
                        && (followed || carried || endedByItself(item));
                if (isDone) {
                    done.add(item.path());
                }
                descend(item, isDone, trail.begun());
            }
        });
    }

    /** Whether the block can have completed only after these of its steps did. */
    private boolean runsToItsEnd(Outline block, String key, long since) {
        if (HANDLERS.contains(key)) {
            return false;
        }
        return switch (block.kind()) {
            case "stateMachine" -> false;
            case "try" -> !key.equals("try") || !failedSince(block.items(key), since);
            case "parallel", "forEach" ->
                !block.options().containsKey("until")
                        && !failedSince(block.items(key), since)
                        && own(block).skipped() < since;
            default -> true;
        };
    }

    private boolean failedSince(List<Outline> steps, long since) {
        return steps.stream().anyMatch(step -> within(step).failed() > since);
    }

    private boolean endedByItself(Outline step) {
        Trail trail = own(step);
        if (INSTANT.contains(step.kind())) {
            return trail.begun() > trail.failed();
        }
        return ANSWERED.contains(step.kind())
                && step.items("steps").isEmpty()
                && trail.answered() > Math.max(trail.begun(), trail.failed());
    }

    /** A timer leaves no entry, so a delay with no steps has won if no other branch can have. */
    private boolean won(Outline branch, List<Outline> branches) {
        return wentOn(branch)
                || (isBareDelay(branch)
                        && branches.stream()
                                .filter(other -> !other.path().equals(branch.path()))
                                .noneMatch(other -> wentOn(other) || isBareDelay(other)));
    }

    private static boolean isBareDelay(Outline branch) {
        return branch.kind().equals("delay") && branch.items("steps").isEmpty();
    }

    private boolean wentOn(Outline branch) {
        long begun = own(branch).begun();
        return own(branch).answered() > begun
                || branch.items("steps").stream().anyMatch(step -> within(step).newest() > begun);
    }

    private Trail own(Outline step) {
        return own.getOrDefault(step.path(), Trail.NONE);
    }

    private Trail within(Outline step) {
        return within.getOrDefault(step.path(), Trail.NONE);
    }
}
