package dev.lockstep.testkit.scenarios;

import dev.lockstep.api.StepFailure;
import dev.lockstep.core.language.Condition;
import dev.lockstep.core.language.Environment;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Node;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import dev.lockstep.testkit.BeanCall;
import dev.lockstep.testkit.Call;
import dev.lockstep.testkit.Response;
import dev.lockstep.testkit.Stub;
import dev.lockstep.testkit.TestEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One entry of {@code stubs}. Of those that fit a call, the first answers it. */
final class StandIn {
    private static final List<String> KINDS = List.of("call", "sql", "http", "request");

    private final String kind;
    private final String name;
    private final int line;
    private final Condition when;
    private final Formula result;
    private final Formula data;
    private final @Nullable String error;
    private final String message;
    private final Duration takes;
    private final int status;
    private final boolean transactional;

    private StandIn(String kind, Fields stub) {
        this.kind = kind;
        name = stub.only(keys(kind)).text(kind);
        line = stub.node().line();
        String[] seen = kind.equals("call") ? new String[] {"asked", "attempt"} : new String[] {"asked"};
        when = stub.has("when") ? stub.file().condition(stub.at("when"), List.of(seen)) : bindings -> true;
        result = stub.value("result", seen);
        data = stub.value("data", seen);
        error = stub.optionalText("error");
        message = Objects.requireNonNullElse(stub.optionalText("message"), "The stub on line " + line + " failed.");
        takes = stub.parsed("takes", StandIn::length, Duration.ZERO);
        status = stub.parsed("status", StandIn::httpStatus, 200);
        Object flag = stub.at("transactional") instanceof Node.Scalar scalar ? scalar.value() : null;
        if (stub.has("transactional") && !(flag instanceof Boolean)) {
            stub.problem("transactional", "'transactional' must be true or false.");
        }
        transactional = !Boolean.FALSE.equals(flag);
        if (error != null && (stub.has("result") || stub.has("status"))) {
            stub.problem("error", "A stub answers or fails. Write two, and give the first a 'when'.");
        } else if (error == null && (stub.has("message") || stub.has("data"))) {
            stub.problem("error", "'message' and 'data' belong to an 'error'. Give its type.");
        } else if (error == null && kind.equals("sql") && !stub.has("result")) {
            stub.problem("sql", "'result' is missing. It is a list of rows, or a count.");
        }
    }

    static List<StandIn> read(Fields owner) {
        List<StandIn> all = new ArrayList<>();
        for (Fields stub : owner.maps("stubs")) {
            String kind = stub.kind(KINDS, "stub");
            if (kind != null) {
                all.add(new StandIn(kind, stub));
            }
        }
        return all;
    }

    static void install(List<StandIn> all, TestEngine engine) {
        for (StandIn stub : all) {
            Predicate<StandIn> alike = other -> other.kind.equals(stub.kind) && other.name.equals(stub.name);
            switch (stub.kind) {
                case "call" -> {
                    Stub<BeanCall> bean = call -> answer(all, alike, call, call.with());
                    if (all.stream().filter(alike).allMatch(other -> other.transactional)) {
                        engine.bean(stub.name, bean);
                    } else {
                        engine.nonTransactionalBean(stub.name, bean);
                    }
                }
                case "sql" ->
                    engine.sql(
                            stub.name,
                            call -> answer(
                                    all,
                                    other -> other.kind.equals("sql") && call.contains(other.name),
                                    call,
                                    Values.list(call.values())));
                case "http" -> engine.endpoint(stub.name, call -> answer(all, alike, call, Expectations.request(call)));
                default -> engine.worker(stub.name, call -> answer(all, alike, call, Expectations.body(call)));
            }
        }
    }

    private static @Nullable Object answer(
            List<StandIn> all, Predicate<StandIn> fits, Call call, @Nullable Object asked) {
        long attempt = call instanceof BeanCall bean ? bean.attempt() : 1;
        Environment seen = new Environment(name -> name.equals("asked") ? asked : Long.valueOf(attempt), call::at);
        for (StandIn stub : all) {
            try {
                if (fits.test(stub) && stub.when.holds(seen)) {
                    return stub.answer(call, seen);
                }
            } catch (BadValue | IllegalArgumentException e) {
                // As an exception it would become the step's error, which the workflow might catch.
                throw new AssertionError("The stub on line " + stub.line + " is wrong: " + e.getMessage(), e);
            }
        }
        throw new AssertionError(
                "No stub's 'when' holds for " + call + ", where 'asked' is " + Json.write(asked) + ".");
    }

    private @Nullable Object answer(Call call, Environment seen) {
        call.takes(takes);
        if (error != null) {
            throw new StepFailure(error, message, data.evaluate(seen));
        }
        return kind.equals("http") ? Response.of(status, result.evaluate(seen)) : result.evaluate(seen);
    }

    private static List<String> keys(String kind) {
        List<String> keys = new ArrayList<>(List.of(kind, "when", "result", "takes"));
        if (!kind.equals("request")) {
            keys.addAll(List.of("error", "message", "data"));
        }
        if (kind.equals("call") || kind.equals("http")) {
            keys.add(kind.equals("call") ? "transactional" : "status");
        }
        return keys;
    }

    private static Duration length(String text) {
        Duration time = Durations.parse(text);
        if (time.isNegative()) {
            throw new BadValue("A call cannot take less than no time.");
        }
        return time;
    }

    private static int httpStatus(String text) {
        if (!text.matches("[2-5][0-9][0-9]")) {
            throw new BadValue("An HTTP status is a number from 200 to 599.");
        }
        return Integer.parseInt(text);
    }
}
