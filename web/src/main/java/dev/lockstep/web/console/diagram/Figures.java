package dev.lockstep.web.console.diagram;

import static dev.lockstep.web.console.diagram.Boxes.label;
import static dev.lockstep.web.console.diagram.Layouts.column;
import static dev.lockstep.web.console.diagram.Layouts.fork;
import static dev.lockstep.web.console.diagram.Layouts.frame;
import static dev.lockstep.web.console.diagram.Layouts.loop;

import dev.lockstep.core.language.Outline;
import dev.lockstep.web.console.diagram.Layouts.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Chooses each step's layout. A kind that is not named here is a card above the steps that it holds. */
final class Figures {
    private static final List<String> HANDLERS = List.of("undo", "confirm", "onCancel");
    private static final Set<String> ENDINGS = Set.of("exit", "cancel", "terminate", "throw", "rethrow");

    private Figures() {}

    static Figure document(Outline document) {
        List<Lane> triggers = document.items("triggers").stream()
                .map(trigger -> new Lane(Boxes.card(trigger, "trigger"), ""))
                .toList();
        Figure body = column(fork(Figure.EMPTY, triggers), label("start"), steps(document, "steps"));
        return body.flowsOn() ? column(body, label("end")) : body;
    }

    static Figure steps(Outline holder, String slot) {
        return column(holder.items(slot).stream().map(Figures::step).toList());
    }

    static Figure labelled(String text, Outline holder, String slot) {
        return holder.items(slot).isEmpty() ? Figure.EMPTY : column(label(text), steps(holder, slot));
    }

    private static Figure step(Outline step) {
        Figure figure = alone(step);
        for (String handler : HANDLERS) {
            if (!step.items(handler).isEmpty()) {
                figure = Layouts.aside(figure, labelled(handler, step, handler));
            }
        }
        return figure;
    }

    private static Figure alone(Outline step) {
        String kind = step.kind();
        Figure card = Boxes.card(step, family(kind));
        return switch (kind) {
            case "if" -> fork(card, List.of(lane("then", step, "then"), lane("else", step, "else")));
            case "switch" -> fork(card, cases(step));
            case "parallel", "pick" ->
                fork(
                        card,
                        step.items(kind).stream()
                                .map(branch -> new Lane(step(branch), ""))
                                .toList());
            case "while", "doWhile", "forEach" -> loop(column(card, steps(step, "steps")));
            case "try" -> frame("group", column(fork(card, catches(step)), labelled("finally", step, "finally")));
            case "transaction", "noPersist" -> frame(kind, column(card, steps(step, kind)));
            case "sequence" -> frame("group", column(card, steps(step, kind)));
            case "stateMachine" -> frame("group", column(card, Machine.of(step)));
            default -> ENDINGS.contains(kind) ? card.ending() : plain(card, step);
        };
    }

    private static Figure plain(Figure card, Outline step) {
        List<Figure> figures = new ArrayList<>(List.of(card));
        step.slots().keySet().stream()
                .filter(slot -> !HANDLERS.contains(slot))
                .forEach(slot -> figures.add(steps(step, slot)));
        return column(figures);
    }

    private static List<Lane> cases(Outline step) {
        List<Lane> lanes = new ArrayList<>();
        for (Outline each : step.items("cases")) {
            lanes.add(lane("is " + (each.option("is").isEmpty() ? "empty" : each.option("is")), each, "steps"));
        }
        lanes.add(lane("default", step, "default"));
        return lanes;
    }

    private static List<Lane> catches(Outline step) {
        Figure body = steps(step, "try");
        List<Lane> lanes = new ArrayList<>(List.of(new Lane(body.height() == 0 ? label("nothing") : body, "")));
        for (Outline each : step.items("catch")) {
            String errors = each.options().getOrDefault("error", "any error");
            String variable = each.option("as").isEmpty() ? "" : "as " + each.option("as");
            lanes.add(new Lane(
                    column(Boxes.card(each, "ending", "catch", errors, variable), steps(each, "steps")), "dashed"));
        }
        return lanes;
    }

    private static Lane lane(String text, Outline holder, String slot) {
        return new Lane(column(label(text), steps(holder, slot)), "");
    }

    /** The class that gives it its colour. */
    private static String family(String kind) {
        return switch (kind) {
            case "delay", "receive", "task", "pick" -> "waits";
            case "get", "find", "create", "update", "delete", "sql" -> "data";
            case "signal", "send", "request", "call", "http", "run" -> "calls";
            case "transaction", "noPersist", "persist" -> "scope";
            case "set", "log" -> "plain";
            default -> ENDINGS.contains(kind) || kind.equals("compensate") ? "ending" : "control";
        };
    }
}
