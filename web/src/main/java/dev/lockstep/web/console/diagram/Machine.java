package dev.lockstep.web.console.diagram;

import static dev.lockstep.web.console.diagram.Layouts.GAP;
import static dev.lockstep.web.console.diagram.Layouts.PADDING;

import dev.lockstep.core.language.Outline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * A state machine: the states one beneath the other, the first on top, each above its transitions. The transitions into
 * one state share a rail on the right.
 */
final class Machine {
    private static final int RAIL = 14;

    private record Placed(Figure figure, int top) {}

    private record Band(int top, int height) {}

    /** The heights at which lines join a rail, and the one at which it leads into its state. */
    private static final class Rail {
        final List<Integer> departures = new ArrayList<>();
        int arrival = -1;
        int from = Integer.MAX_VALUE;
        int to;
        int track;

        void reach(int y) {
            from = Math.min(from, y);
            to = Math.max(to, y);
        }
    }

    private final List<Placed> placed = new ArrayList<>();
    private final List<Band> states = new ArrayList<>();
    private final Map<String, Rail> rails = new LinkedHashMap<>();
    private int bottom;

    private Machine() {}

    static Figure of(Outline step) {
        Machine machine = new Machine();
        step.items("stateMachine").stream()
                .sorted(Comparator.comparing(state -> !state.option("name").equals(step.option("start"))))
                .forEach(machine::add);
        return machine.states.isEmpty() ? Figure.EMPTY : machine.figure();
    }

    private void add(Outline state) {
        int top = bottom;
        bottom += PADDING;
        Rail own = rail(state.option("name"));
        own.arrival = bottom + Boxes.PORT;
        own.reach(own.arrival);
        List<Outline> transitions = state.items("transitions");
        String heading = transitions.isEmpty() ? "final state" : "state";
        place(Layouts.column(
                Boxes.card(state, "control state", heading, state.option("name"), ""),
                Figures.labelled("entry", state, "entry")));
        place(Figures.labelled("exit", state, "exit"));
        for (Outline transition : transitions) {
            Figure figure = Layouts.column(card(transition), Figures.steps(transition, "steps"));
            Rail rail = rail(transition.option("to"));
            if (figure.flowsOn()) {
                rail.departures.add(bottom + figure.height());
                rail.reach(bottom + figure.height() + PADDING);
            }
            place(figure);
            bottom += PADDING / 2;
        }
        states.add(new Band(top, bottom - top - GAP + PADDING));
        bottom += PADDING;
    }

    private static Figure card(Outline transition) {
        String trigger = transition.options().containsKey("receive") ? "receive" : "delay";
        boolean waits = transition.options().containsKey(trigger);
        String when = transition.option("when");
        return Boxes.card(
                transition,
                waits ? "waits" : "plain",
                waits ? trigger : "transition",
                (transition.option(trigger) + " → " + transition.option("to")).strip(),
                when.isEmpty() ? "" : "when " + when);
    }

    private Rail rail(String state) {
        return rails.computeIfAbsent(state, name -> new Rail());
    }

    private void place(Figure figure) {
        if (figure.height() > 0) {
            placed.add(new Placed(figure, bottom));
            bottom += figure.height() + GAP;
        }
    }

    private Figure figure() {
        List<Rail> used = rails.values().stream()
                .filter(rail -> rail.arrival >= 0 && !rail.departures.isEmpty())
                .sorted(Comparator.comparingInt(rail -> rail.from))
                .toList();
        int tracks = assignTracks(used);
        int left = PADDING
                + placed.stream().mapToInt(each -> each.figure().left()).max().orElse(0);
        int right = PADDING
                + placed.stream().mapToInt(each -> each.figure().right()).max().orElse(0);
        return new Figure(left, right + RAIL * tracks + 2, bottom - GAP, true, (canvas, x, y) -> {
            states.forEach(state -> canvas.frame("state", x - left, y + state.top(), left + right, state.height()));
            canvas.line("", x, y, x, y + PADDING);
            placed.forEach(each -> each.figure().draw(canvas, x, y + each.top()));
            for (Rail rail : used) {
                int track = x + right + RAIL * (rail.track + 1);
                int arrival = y + rail.arrival;
                for (int departure : rail.departures) {
                    int turn = y + departure + PADDING;
                    canvas.arrow("", x, y + departure, x, turn, track, turn, track, arrival, x + Boxes.HALF, arrival);
                }
            }
        });
    }

    /** Rails that do not run beside each other share a track, so a long chain of states stays narrow. */
    private static int assignTracks(List<Rail> fromTheTop) {
        Queue<Rail> lastOnTrack = new PriorityQueue<>(Comparator.comparingInt((Rail rail) -> rail.to));
        for (Rail rail : fromTheTop) {
            Rail first = lastOnTrack.peek();
            rail.track = first != null && first.to < rail.from ? lastOnTrack.remove().track : lastOnTrack.size();
            lastOnTrack.add(rail);
        }
        return lastOnTrack.size();
    }
}
