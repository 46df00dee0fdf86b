package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class Http implements Awaited {
    static final StepKind KIND = WaitStep.kind(
            Syntax.keyed("http", Shape.NAME, "Calls an endpoint that the server's configuration names.")
                    .optional("method", Shape.TEXT, "The default is POST with a body, and GET without.")
                    .optional("path", Shape.TEXT, "The path beneath the endpoint's base URL.")
                    .optional("query", Shape.MAP, "The query's parameters.")
                    .optional("headers", Shape.MAP, "Headers to send.")
                    .optional("body", Shape.VALUE, "A string is sent as it is, and anything else as JSON.")
                    .into("{status, headers, body}")
                    .optional("timeout", Shape.DURATION, "How long to wait for the response. The default is 30s."),
            Http::new,
            StepKind.Trait.KEYED);

    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS");

    private final String endpoint;
    private final Setting<String> method;
    private final Setting<String> path;
    private final Setting<Map<String, @Nullable Object>> query;
    private final Setting<Map<String, @Nullable Object>> headers;
    private final Formula body;
    private final Setting<Duration> timeout;

    private Http(Clause clause) {
        endpoint = clause.named(Reference.Kind.ENDPOINT, "http");
        method = clause.setting("method", Http::method, clause.has("body") ? "POST" : "GET");
        path = clause.setting("path", Values::text, "");
        query = clause.setting("query", Settings::map, Map.of());
        headers = clause.setting("headers", Settings::map, Map.of());
        body = clause.value("body");
        timeout = clause.setting("timeout", Settings::positiveDuration, Duration.ofSeconds(30));
    }

    private static String method(Object value) {
        String method = Values.text(value).toUpperCase(Locale.ROOT);
        if (!METHODS.contains(method)) {
            throw new BadValue("There is no method " + Values.quote(method) + "." + Spelling.suggest(method, METHODS)
                    + " It is one of: " + String.join(", ", METHODS) + ".");
        }
        return method;
    }

    @Override
    public void open(Frame frame, Run run) {
        Duration limit = run.get(timeout, frame);
        Instant deadline = Times.checked(run.host().now().plus(limit));
        run.await(
                frame,
                new Wait.Http(
                        run.newWaitId(),
                        frame.label(),
                        endpoint,
                        run.get(method, frame),
                        run.keep(run.get(path, frame)),
                        run.keep(run.get(query, frame)),
                        run.keep(run.get(headers, frame)),
                        run.kept(body, frame),
                        limit,
                        run.idempotencyKey(frame)));
        run.awaitTime(frame, deadline);
        frame.doubts++;
    }
}
