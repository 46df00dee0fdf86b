package dev.lockstep.runtime.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.values.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointsTest {
    private final List<HttpExchange> seen = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Endpoints endpoints;
    private volatile HttpHandler handler = exchange -> answer(exchange, 204, "text/plain", new byte[0]);
    private Duration timeout = Duration.ofSeconds(30);

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            seen.add(exchange);
            handler.handle(exchange);
        });
        server.start();
        configure("http://" + authority() + "/v1/", "s3cret");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void jsonGoesOutAndComesBackExactlyWithTheKeyAndTheConfiguredHeaders() {
        handler = exchange -> answer(
                exchange, 201, "application/json", exchange.getRequestBody().readAllBytes());
        Object body = Values.of(Map.of("amount", new BigDecimal("59.970"), "to", "Zoë"));

        var answer = Values.asMap(call("/charges", Map.of("q", List.of("a&b=c", "é +")), Map.of("X-N", 1L), body), "");

        assertThat(answer).containsEntry("status", 201L).containsEntry("body", body);
        assertThat(Values.asMap(answer.get("headers"), "")).containsEntry("content-type", "application/json");
        assertThat(seen.get(0).getRequestURI()).hasToString("/v1/charges?q=a%26b%3Dc&q=%C3%A9%20%2B");
        assertThat(seen.get(0).getRequestHeaders())
                .containsEntry("Idempotency-key", List.of("key-1"))
                .containsEntry("X-api-key", List.of("s3cret"))
                .containsEntry("X-n", List.of("1"));
    }

    @Test
    void textIsReadInItsStatedCharset() {
        handler = exchange -> answer(exchange, 200, "text/plain; charset=ISO-8859-1", "café".getBytes(ISO_8859_1));

        assertThat(Values.asMap(get(""), "")).containsEntry("body", "café");
    }

    @Test
    void aRefusalIsAKnownOutcomeEvenWhenItsBodyIsMislabelled() {
        handler = exchange -> answer(exchange, 402, "application/json", "<no>".getBytes(UTF_8));

        StepError error = failure(() -> get("x"), "http.status.402", true);

        assertThat(Values.asMap(error.error().data(), "")).containsEntry("body", "<no>");
    }

    @Test
    void aRedirectIsNotFollowed() {
        handler = exchange -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            answer(exchange, 302, "text/plain", new byte[0]);
        };

        failure(() -> get("x"), "http.status.302", true);
        assertThat(seen).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "..",
                "../x",
                "a/../../x",
                "%2e%2E/x",
                ".%2e",
                "..%2fx",
                "%252e%252e/x",
                "..\\x",
                "a%5c..%5cx",
                "..;/x",
                "..%20/x",
                "．．/x",
                "..%00",
                "%25252525252e",
                "//127.0.0.1/x",
                "http://127.0.0.1/x",
                "x?admin=1"
            })
    void aPathThatCouldLeaveTheBaseIsNeverSent(String path) {
        failure(() -> get(path), "http.failed", true);
        assertThat(seen).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "a b/é#1,/v1/a%20b/%C3%A9%231",
        "a%2Fb,/v1/a%2Fb",
        "100%,/v1/100%25",
        "@x:1,/v1/@x:1",
        "a..b/😀,/v1/a..b/%F0%9F%98%80",
        "a;b,/v1/a%3Bb"
    })
    void otherTextInAPathStaysText(String path, String sent) {
        get(path);

        assertThat(seen.get(0).getRequestURI()).hasToString(sent);
    }

    @Test
    void aStepCannotAddHeadersThroughAValueOrReplaceTheServers() {
        for (var headers : List.<Map<String, Object>>of(
                Map.of("X-Note", "a\r\nX-Admin: 1"),
                Map.of("X-A: 1\r\nX-B", "1"),
                Map.of("Transfer-Encoding", "chunked"),
                Map.of("host", "localhost"),
                Map.of("X-API-KEY", "mine"))) {
            assertThat(failure(() -> call("", Map.of(), headers, null), "http.failed", true))
                    .hasMessageNotContaining("s3cret");
        }
        assertThat(seen).isEmpty();
    }

    @Test
    void theTimeoutCoversABodyThatNeverEnds() {
        timeout = Duration.ofMillis(500);
        handler = exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write('x');
            exchange.getResponseBody().flush();
        };

        failure(() -> get(""), "timeout", false);
    }

    @Test
    void anAnswerPastTheLimitIsAnUnknownOutcome() {
        handler = exchange -> answer(exchange, 200, "text/plain", new byte[LimitedBody.LIMIT + 1]);

        assertThat(failure(() -> get(""), "http.failed", false)).hasMessageContaining("limit of 4 MB");
    }

    @Test
    void aLostConnectionIsAnUnknownOutcomeAndARefusedOneIsKnown() {
        handler = HttpExchange::close;
        failure(() -> call("", Map.of(), Map.of(), "charge"), "http.failed", false);

        server.stop(0);
        failure(() -> get(""), "http.failed", true);
    }

    @Test
    void aLoginInTheUrlIsSentAsAHeader() {
        configure("http://me:p%40ss@" + authority(), "s3cret");

        get("x");

        assertThat(seen.get(0).getRequestHeaders().getFirst("Authorization")).isEqualTo("Basic bWU6cEBzcw==");
    }

    @Test
    void aBadSettingIsNamedWithoutItsValue() {
        configure("http://me:s3cret @" + authority(), "fine");
        assertThat(failure(() -> get(""), "http.failed", true))
                .hasMessageContaining("lockstep.endpoints.pay.url")
                .hasMessageNotContaining("s3cret");

        configure("http://" + authority(), "s3cret\nx");
        assertThat(failure(() -> get(""), "http.failed", true))
                .hasMessageContaining("lockstep.endpoints.pay.headers.x-api-key")
                .hasMessageNotContaining("s3cret");
    }

    private void configure(String url, String apiKey) {
        Map<String, String> settings =
                Map.of("lockstep.endpoints.pay.url", url, "lockstep.endpoints.pay.headers.x.api.key", apiKey);
        endpoints = new Endpoints(Endpoint.all(settings.keySet(), settings::get));
    }

    private String authority() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private Object get(String path) {
        return call(path, Map.of(), Map.of(), null);
    }

    private Object call(String path, Map<String, Object> query, Map<String, Object> headers, Object body) {
        String method = body == null ? "GET" : "POST";
        return endpoints
                .call(new Wait.Http(1, "step", "pay", method, path, query, headers, body, timeout, "key-1"))
                .join();
    }

    private static StepError failure(Runnable call, String type, boolean known) {
        StepError error = (StepError) catchThrowable(call::run).getCause();
        assertThat(error.error().type()).isEqualTo(type);
        assertThat(error.isHarmless()).isEqualTo(known);
        return error;
    }

    private static void answer(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().add("Content-Type", type);
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
