package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves a state to another version of its definition. A live step is matched by its id; else it is the step that holds
 * the match of a step within it; else it is matched by its path beneath the nearest step that was matched.
 */
final class Migration {
    private final State state;
    private final Definition to;
    private final int fromVersion;
    private final Run run;
    private final List<Runnable> news = new ArrayList<>();
    private final Map<Frame, Step> anchors = new HashMap<>();
    private final Map<Frame, Step> matches = new LinkedHashMap<>();
    private final List<Frame> gone = new ArrayList<>();
    private final Set<String> reasons = new LinkedHashSet<>();

    Migration(State state, Definition to, int fromVersion, Host host) {
        this.state = state;
        this.to = to;
        this.fromVersion = fromVersion;
        run = new Run(state, host);
        run.telling = news::add;
    }

    /** Changes the state, also when it throws. Yields what the host must then be told. */
    List<Runnable> make() {
        anchor(state.root);
        match(state.root, to.root());
        refuseIfNeeded();

        Frame top = state.agenda.top();
        long lastWait = state.lastWait;
        keepOldCode();
        state.definition = to;
        addInputs();
        Map<Frame, Step> old = new HashMap<>();
        matches.forEach((frame, step) -> {
            old.put(frame, frame.step);
            frame.step = step;
        });
        matches.keySet().forEach(frame -> adopt(frame, Objects.requireNonNull(old.get(frame))));
        refuseIfNeeded();
        for (Frame frame : gone) {
            run.stopWaiting(frame);
            run.drop(frame);
        }

        if (top != null) {
            run.again(top);
        }
        state.next = null;
        state.repeats = Map.of();
        // A new wait may have its message in the inbox already.
        if (state.status == Status.WAITING && (state.agenda.top() != null || state.lastWait != lastWait)) {
            state.status = Status.RUNNING;
        }
        return news;
    }

    private void anchor(Frame frame) {
        String id = frame.step.site.id();
        Step anchor = id == null ? null : to.stepWithId(id);
        for (Frame child : movable(frame)) {
            anchor(child);
            Step inner = anchors.get(child);
            if (id == null && anchor == null && inner != null && inner.site.parent() != null) {
                anchor = to.step(inner.site.parent());
            }
        }
        if (anchor != null) {
            anchors.put(frame, anchor);
        }
    }

    private void match(Frame frame, Step step) {
        matches.put(frame, step);
        for (Frame child : movable(frame)) {
            Step found = anchors.get(child);
            if (found == null && child.step.site.id() == null) {
                found = byPath(child);
            }
            String reason = found == null ? "is not in the new version" : objection(child, found, step);
            if (found == null && child.step.isDispensable(child)) {
                gone.add(child);
            } else if (reason != null) {
                String name = child.step.site.kind() == null ? child.step.site.path() : child.label();
                reasons.add("The live step '" + name + "' " + reason + ".");
            } else if (found != null) {
                match(child, found);
            }
        }
    }

    private @Nullable Step byPath(Frame frame) {
        String path = frame.step.site.path();
        Frame base = frame.parent();
        while (!path.startsWith(base.step.site.path())) {
            base = base.parent();
        }
        String rest = path.substring(base.step.site.path().length());
        return to.step(Objects.requireNonNull(matches.get(base)).site.path() + rest);
    }

    private @Nullable String objection(Frame frame, Step step, Step parent) {
        Site old = frame.step.site;
        Site site = step.site;
        if (!parent.site.path().equals(site.parent()) || !old.slot().equals(site.slot())) {
            return "has moved into or out of another step, to " + site.path();
        }
        if (old.id() == null && site.id() != null && state.definition.stepWithId(site.id()) != null) {
            return "has no id, and its place is now taken by '" + site.id() + "'";
        }
        boolean replaceable = frame.isUnbegun() && old.kind() != null && site.kind() != null;
        if (isSameKind(frame.step, step) || replaceable) {
            return null;
        }
        return "is " + noun(old) + ", but the new version has " + noun(site) + " in its place";
    }

    private void keepOldCode() {
        for (Frame frame : state.root.tree()) {
            if (frame.version == 0 && !matches.containsKey(frame)) {
                frame.version = fromVersion;
            }
            UndoLog undos = frame.undos;
            if (undos != null) {
                undos.replaceWith(undos.all().stream()
                        .map(undo -> undo.keeping(fromVersion))
                        .toList());
            }
        }
    }

    private void addInputs() {
        for (Field field : to.input().fields()) {
            if (state.root.holds(field.name())) {
                continue;
            }
            if (field.required()) {
                reasons.add("The new input '" + field.name() + "' has no default.");
            }
            state.root.declare(field.name(), field.defaultValue());
        }
    }

    private void adopt(Frame frame, Step old) {
        Step step = frame.step;
        if (!isSameKind(old, step)) {
            frame.restart();
            frame.doubts = 0;
            return;
        }
        try {
            if ((frame.stage == Frame.Stage.ACTIVE && frame.phase != 0) || frame.step.site.kind() == null) {
                step.adopt(old, frame, run);
            }
            // One that is left over would hide an outer variable of its name.
            if (frame.variables != null) {
                frame.variables
                        .keySet()
                        .removeIf(name -> !step.extras.vars().containsKey(name)
                                && !step.givenNames().contains(name));
            }
            if (frame.stage != Frame.Stage.NEW) {
                run.makeVariables(frame);
            }
        } catch (BadValue e) {
            reasons.add("At '" + (frame.parent == null ? "vars" : frame.label()) + "': " + e.getMessage());
        }
    }

    private void refuseIfNeeded() {
        if (!reasons.isEmpty()) {
            throw new CannotMigrate(reasons);
        }
    }

    /** An undo that is running keeps its old code, like one that is recorded. */
    private static List<Frame> movable(Frame parent) {
        return parent.children().stream()
                .filter(child -> !(child.step instanceof Handler))
                .toList();
    }

    private static boolean isSameKind(Step a, Step b) {
        return a.getClass() == b.getClass() && Objects.equals(a.site.kind(), b.site.kind());
    }

    private static String noun(Site site) {
        return site.kind() == null ? "a part of '" + site.label() + "'" : "a '" + site.kind() + "'";
    }
}
