package dev.lockstep.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The HTTP endpoint named {@code partner}: it answers as a test says, and remembers what it was asked. */
public final class Partner {
    /** The server adds this to each call, as the header X-Api-Key. */
    public static final String API_KEY = "partner-$$ecret-${key}\\$";

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Script> scripts = new ConcurrentHashMap<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();

    public record Request(String method, String path, String query, Headers headers, String body) {
        public String header(String name) {
            return headers.getFirst(name);
        }
    }

    /** A body that is a String is sent as it is, and any other as JSON. */
    public record Reply(int status, Object body) {
        /** Closes the connection without an answer. */
        public static final Reply HANG_UP = new Reply(0, "");
    }

    /** May block, to be slow. */
    public interface Script {
        Reply answer(Request request) throws Exception;
    }

    public Partner() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void on(String path, Script script) {
        scripts.put(path, script);
    }

    /** Gives these replies in turn, and then the last one again and again. */
    public void on(String path, Reply... replies) {
        var turn = new AtomicInteger();
        on(path, request -> replies[Math.min(turn.getAndIncrement(), replies.length - 1)]);
    }

    public List<Request> requests(String path) {
        return requests.stream().filter(request -> request.path().equals(path)).toList();
    }

    public void stop() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            var request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestURI().getRawQuery(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            Script script = scripts.getOrDefault(request.path(), unscripted -> new Reply(404, Map.of()));
            Reply reply = Unchecked.get(() -> script.answer(request));
            if (!reply.equals(Reply.HANG_UP)) {
                byte[] body = Answer.written(reply.body()).getBytes(UTF_8);
                exchange.getResponseHeaders()
                        .set(
                                "Content-Type",
                                reply.body() instanceof String ? "text/plain; charset=utf-8" : "application/json");
                exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }
}
