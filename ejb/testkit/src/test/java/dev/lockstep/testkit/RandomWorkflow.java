package dev.lockstep.testkit;

import dev.lockstep.core.values.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes a valid workflow from a seed. Each run of a step with an undo or a {@code finally} draws a ticket, and its
 * clean-up logs "once" with that ticket, so the history shows whether any clean-up ran twice.
 */
final class RandomWorkflow {
    static final List<String> MESSAGES = List.of("a", "b", "c");

    static final String CHILD = """
            workflow: child
            input: {mode: int}
            steps:
              - try:
                  - delay: ${duration('2s') * mode}
                  - if: mode == 2
                    then: [{cancel: gave up}]
                finally:
                  - delay: 1s
                  - log: child done
            output: {mode: '${mode}'}
            """;

    /** Where a step stands, which decides what it may be. */
    private record Place(int depth, boolean transaction, boolean caught) {
        Place deeper() {
            return new Place(depth - 1, transaction, caught);
        }
    }

    private final Random random;
    private final Map<String, Object> document;
    private int labels;

    RandomWorkflow(long seed) {
        random = new Random(seed);
        document = map(
                "workflow", "random",
                "onError", oneOf("fault", "fault", "cancel"),
                "vars", map("ticket", 0, "n", 0, "got", null, "large", "${lists.range(" + oneOf(1, 1, 3000) + ")}"),
                "steps", List.of(step(new Place(3, false, false)), map("sequence", steps(new Place(3, false, false)))),
                "output", map("n", "${n}", "size", "${size(large)}"));
    }

    /** Editions differ only in their description. */
    String source(int edition) {
        document.put("description", "Edition " + edition);
        return Json.write(document);
    }

    private List<Object> steps(Place place) {
        return Stream.generate(() -> step(place)).limit(random.nextInt(1, 4)).toList();
    }

    private Object step(Place place) {
        Map<String, Object> step = place.depth > 0 && chance(65)
                ? compound(place.deeper())
                : !place.transaction && chance(45) ? waiting() : simple(place);
        if (place.transaction) {
            return step.containsKey("try") ? ticketed(step) : step;
        }
        if (chance(12)) {
            // Each try has its own finally, and so needs its own ticket.
            step = step.containsKey("try") ? map("sequence", List.of(ticketed(step))) : step;
            step.put("retry", map("attempts", 2, "delay", oneOf("0s", "1s")));
        }
        if (chance(30)) {
            // A step is undone or confirmed, never both, so the two share their mark.
            step.put("undo", cleanUp("settle"));
            if (chance(40)) {
                step.put("confirm", cleanUp("settle"));
            }
        }
        if (!step.containsKey("retry") && chance(15)) {
            step.put("onCancel", cleanUp("onCancel"));
        }
        return Stream.of("try", "undo", "onCancel").anyMatch(step::containsKey) ? ticketed(step) : step;
    }

    private Map<String, Object> simple(Place place) {
        int label = ++labels;
        return switch (random.nextInt(place.caught ? 14 : 12)) {
            case 0, 1 -> map("log", "step " + label + ": ${n} ${got} ${size(large)}");
            case 2 -> map("set", map("n", "${(n * 7 + " + label + ") % 1000}"));
            case 3 -> map("set", map("large", "${large + [n]}"));
            case 4, 5 ->
                map("call", "work", "with", map("label", label, "failures", oneOf(0, 0, 0, 1, 9)), "into", "got");
            case 6 -> map("send", "out", "body", map("label", label, "n", "${n}"));
            case 7 -> map("throw", oneOf("red", "blue"));
            case 8 -> map("set", map("n", "${n + 6 % (n % 3)}"));
            case 9 -> map("signal", message(), "instance", "${instance.id}", "body", label);
            case 10 ->
                place.transaction
                        ? map("log", "step " + label)
                        : oneOf(
                                map("persist", true),
                                map(
                                        "noPersist",
                                        List.of(
                                                map("set", map("n", "${n + 1}")),
                                                map("set", map("got", "${6 / (n % 3)}")))));
            case 11 ->
                chance(60)
                        ? map("log", "step " + label)
                        : oneOf(map("exit", true), map("cancel", "enough"), map("terminate", "enough"));
            default ->
                place.transaction
                        ? map("log", "step " + label)
                        : map(oneOf("compensate", "compensate", "rethrow"), true);
        };
    }

    private Map<String, Object> waiting() {
        return switch (random.nextInt(9)) {
            case 0, 1 -> map("delay", seconds());
            case 2, 3 -> perhapsTimed(map("receive", message(), "into", "got"));
            case 4 -> perhapsTimed(map("receive", message(), "correlation", "k", "into", "got"));
            case 5 ->
                perhapsTimed(oneOf(map("task", "Approve"), map("request", "jobs", "body", ++labels, "into", "got")));
            case 6 -> map("http", "remote", "method", "POST", "body", random.nextInt(4), "timeout", "3s");
            case 7 ->
                perhapsTimed(map(
                        "call", "outside", "with", map("label", ++labels, "failures", oneOf(0, 0, 1)), "into", "got"));
            default -> map("run", "child", "with", map("mode", random.nextInt(3)), "into", "got");
        };
    }

    private Map<String, Object> compound(Place place) {
        return switch (random.nextInt(place.transaction ? 8 : 11)) {
            case 0 -> map("if", condition(), "then", steps(place), "else", steps(place));
            case 1 ->
                map(
                        "switch",
                        "${n % 3}",
                        "cases",
                        List.of(map("is", 0, "steps", steps(place))),
                        "default",
                        steps(place));
            case 2 ->
                map(
                        "while",
                        "i < 2",
                        "vars",
                        map("i", 0),
                        "steps",
                        List.of(map("set", map("i", "${i + 1}")), step(place)));
            case 3 ->
                perhapsUntil(map(
                        "forEach", List.of(1, 2, 3), "concurrency", oneOf(1, 2, "all"), "steps", List.of(step(place))));
            case 4 -> perhapsUntil(map("parallel", List.of(step(place), map("sequence", steps(place)))));
            case 5 -> map("transaction", steps(new Place(place.depth, true, false)));
            case 6, 7, 8 -> attempt(place);
            case 9 ->
                map(
                        "pick",
                        List.of(
                                map("receive", message(), "into", "got", "steps", steps(place)),
                                map("delay", seconds(), "steps", steps(place))));
            default -> machine(place);
        };
    }

    private Map<String, Object> attempt(Place place) {
        Map<String, Object> attempt = map("try", List.of(map("log", "enter ${t}"), map("sequence", steps(place))));
        if (chance(75)) {
            Map<String, Object> clause =
                    map("steps", steps(new Place(Math.min(1, place.depth), place.transaction, true)));
            if (chance(30)) {
                clause.put("error", List.of("red", "timeout"));
            }
            attempt.put("catch", List.of(clause));
        }
        attempt.put("finally", place.transaction ? List.of(map("log", "once finally ${t}")) : cleanUp("finally"));
        return attempt;
    }

    private Map<String, Object> machine(Place place) {
        Map<String, Object> first = map(
                "entry", List.of(step(place)),
                "exit", List.of(map("log", "left " + ++labels)),
                "transitions",
                        List.of(
                                map("receive", message(), "into", "got", "when", condition(), "to", "second"),
                                map("delay", seconds(), "steps", List.of(step(place)), "to", "last")));
        Map<String, Object> second =
                map("entry", List.of(step(place)), "transitions", List.of(map("when", condition(), "to", "last")));
        return map(
                "stateMachine",
                map("first", first, "second", second, "last", map("entry", List.of(map("log", "last")))),
                "start",
                "first");
    }

    private List<Object> cleanUp(String kind) {
        Map<String, Object> mark = map("log", "once " + kind + " ${t}");
        Place place = new Place(0, false, false);
        return switch (random.nextInt(8)) {
            case 0, 1 -> List.of(mark, waiting());
            case 2 -> List.of(mark, simple(place), map("log", "cleaned " + ++labels));
            case 3 -> List.of(mark, perhapsUntil(map("parallel", List.of(waiting(), simple(place)))));
            default -> List.of(mark);
        };
    }

    private static Map<String, Object> ticketed(Map<String, Object> step) {
        String owed = step.containsKey("confirm") ? "confirmable" : step.containsKey("undo") ? "undoable" : "passed";
        Map<String, Object> draw = map("set", map("ticket", "${ticket + 1}", "t", "${ticket}"));
        return map("vars", map("t", 0), "sequence", List.of(draw, step, map("log", owed + " ${t}")));
    }

    private Map<String, Object> perhapsTimed(Map<String, Object> step) {
        if (chance(35)) {
            step.put("timeout", seconds());
        }
        return step;
    }

    private Map<String, Object> perhapsUntil(Map<String, Object> step) {
        if (chance(35)) {
            step.put("until", oneOf("true", condition()));
        }
        return step;
    }

    private String condition() {
        return "(n + ticket) % 2 == " + random.nextInt(2);
    }

    private String message() {
        return MESSAGES.get(random.nextInt(MESSAGES.size()));
    }

    private String seconds() {
        return random.nextInt(1, 6) + "s";
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    @SafeVarargs
    private <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Map<String, Object> map(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
