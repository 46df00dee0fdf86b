package dev.lockstep.runtime.http;

import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Makes the request that a step asks for, or says why it cannot be sent. */
final class Requests {
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    /** They frame or route the request, so a step that set them could reach past its endpoint. */
    private static final Pattern CLIENTS_OWN = Pattern.compile(
            "(?i)host|connection|content-length|transfer-encoding|te|trailer|upgrade|expect|keep-alive|proxy-.*");

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
    private static final Pattern VALUE = Pattern.compile("[\\t\\x20-\\x7E]*");

    private Requests() {}

    static HttpRequest build(Endpoint endpoint, Wait.Http step) {
        String method = step.method().toUpperCase(Locale.ROOT);
        if (!METHODS.contains(method)) {
            throw new BadValue(Values.quote(step.method())
                    + " is not a method. Use GET, HEAD, POST, PUT, PATCH, DELETE or OPTIONS.");
        }
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Accept", "application/json, */*;q=0.8");
        headers.put("Idempotency-Key", step.idempotencyKey());
        BodyPublisher body = BodyPublishers.noBody();
        if (step.body() != null) {
            boolean text = step.body() instanceof String;
            headers.put("Content-Type", text ? "text/plain; charset=utf-8" : "application/json");
            body = BodyPublishers.ofString(step.body() instanceof String given ? given : Json.write(step.body()));
        }
        step.headers().forEach((name, value) -> {
            if (value != null) {
                headers.put(name, checked(endpoint, name, Values.text(value)));
            }
        });
        headers.putAll(endpoint.headers());

        URI uri = Urls.of(endpoint, step.path(), step.query());
        HttpRequest.Builder request = HttpRequest.newBuilder(uri).method(method, body);
        if (uri.getScheme().equals("http")) {
            // Otherwise the client asks for an upgrade to HTTP/2, which many servers mishandle.
            request.version(HttpClient.Version.HTTP_1_1);
        }
        headers.forEach(request::header);
        return request.build();
    }

    private static String checked(Endpoint endpoint, String name, String value) {
        String header = "The header " + Values.quote(name);
        if (!NAME.matcher(name).matches()) {
            throw new BadValue(header + " has no valid name. Use letters, digits and dashes.");
        }
        if (CLIENTS_OWN.matcher(name).matches() || endpoint.headers().containsKey(name)) {
            throw new BadValue(header + " is set by the server, and a step cannot change it. Remove it.");
        }
        if (!VALUE.matcher(value).matches()) {
            throw new BadValue(header + " has a line break, or another character that is not printable ASCII. "
                    + "Send such text in the body or the query.");
        }
        return value;
    }
}
