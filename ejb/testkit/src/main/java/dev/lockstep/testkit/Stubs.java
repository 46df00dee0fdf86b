package dev.lockstep.testkit;

import dev.lockstep.api.StepFailure;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The test's stand-ins, and the calls made of them. Their failures become the errors that the server would raise. */
final class Stubs {
    private record Bean(Stub<BeanCall> stub, boolean transactional) {}

    private record Statement(String fragment, Stub<SqlCall> stub) {}

    private final World world;
    private final Map<String, Bean> beans = new HashMap<>();
    private final Deque<Statement> statements = new ArrayDeque<>();
    private final Map<String, Stub<HttpCall>> endpoints = new HashMap<>();
    private final Map<String, Stub<SentMessage>> workers = new HashMap<>();
    private final List<Call> made = new ArrayList<>();

    Stubs(World world) {
        this.world = world;
    }

    /** As it would arrive in JSON, where times are text, so that a test cannot pass on types that a server never sees. */
    static @Nullable Object overTheWire(@Nullable Object body) {
        return Json.parse(Json.write(Values.of(body)));
    }

    void bean(String name, Stub<BeanCall> stub, boolean transactional) {
        beans.put(name, new Bean(stub, transactional));
    }

    /** The newest comes first, so that a test can override a stub of its set-up. */
    void sql(String fragment, Stub<SqlCall> stub) {
        statements.push(new Statement(fragment, stub));
    }

    void endpoint(String name, Stub<HttpCall> stub) {
        endpoints.put(name, stub);
    }

    void worker(String queue, Stub<SentMessage> stub) {
        workers.put(queue, stub);
    }

    void note(Call call) {
        world.journal.append(made, call);
    }

    <C extends Call> List<C> made(Class<C> kind, Predicate<C> wanted) {
        return made.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .filter(wanted)
                .toList();
    }

    boolean isTransactional(String bean) {
        return find(beans, bean, "bean").transactional;
    }

    @Nullable
    Object call(BeanCall call) {
        Bean bean = find(beans, call.bean(), "bean");
        return value(answer(bean.stub, call, bean.transactional, "step.failed"), call);
    }

    Object execute(SqlCall call) {
        Statement match = statements.stream()
                .filter(statement -> call.contains(statement.fragment))
                .findFirst()
                .orElseThrow(() -> new AssertionError(
                        "No stub fits this statement. Add one with engine.sql(\"part of it\", ...), or under a scenario's 'stubs': "
                                + call));
        Object result = value(answer(match.stub, call, true, "data.failed"), call);
        if (result instanceof List<?> rows) {
            return Values.map(Map.of("count", rows.size(), "rows", rows));
        }
        if (result instanceof Long count) {
            return Values.map(Map.of("count", count, "rows", List.of()));
        }
        throw new AssertionError("An sql stub must yield a list of rows or a count, but for " + call + " it gave "
                + Values.describe(result) + ".");
    }

    Object request(HttpCall call) {
        Object result = answer(find(endpoints, call.endpoint(), "endpoint"), call, false, "http.failed");
        Response response = result instanceof Response whole ? whole : Response.of(200, result);
        Map<String, String> headers = new TreeMap<>();
        response.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        answer.put("status", response.status());
        answer.put("headers", headers);
        answer.put("body", overTheWire(value(response.body(), call)));
        if (response.status() / 100 != 2) {
            String message = "Endpoint '" + call.endpoint() + "' answered " + response.status() + ".";
            throw StepError.harmless(
                    new WorkflowError("http.status." + response.status(), message, Values.map(answer), null));
        }
        return Values.map(answer);
    }

    /** A worker is a program of its own, so what it throws is not the workflow's to catch, and fails the test. */
    void serve(SentMessage request) {
        Stub<SentMessage> worker = workers.get(request.queue());
        if (worker != null) {
            Object reply = overTheWire(value(worker.answer(request), request));
            world.agenda.at(
                    world.agenda.now().plus(request.time),
                    () -> world.post.reply(request.row, request.replyWait(), reply));
        }
    }

    private <C extends Call> @Nullable Object answer(Stub<C> stub, C call, boolean inTransaction, String breakage) {
        note(call);
        try {
            return stub.answer(call);
        } catch (StepFailure e) {
            WorkflowError error =
                    new WorkflowError(e.type(), String.valueOf(e.getMessage()), value(e.data(), call), null);
            throw inTransaction ? StepError.dooming(error) : StepError.harmless(error);
        } catch (RuntimeException e) {
            throw StepError.dooming(WorkflowError.of(breakage, e.toString()));
        }
    }

    private static @Nullable Object value(@Nullable Object result, Call call) {
        try {
            return Values.of(result);
        } catch (BadValue e) {
            throw new AssertionError("The stub's answer to " + call + " is no value. " + e.getMessage(), e);
        }
    }

    private static <T> T find(Map<String, T> stubs, String name, String kind) {
        T stub = stubs.get(name);
        if (stub == null) {
            throw new AssertionError("The " + kind + " '" + name + "' has no stub."
                    + Spelling.suggest(name, stubs.keySet()) + " Add one with engine." + kind + "(\"" + name
                    + "\", call -> ...), or under a scenario's 'stubs'.");
        }
        return stub;
    }
}
