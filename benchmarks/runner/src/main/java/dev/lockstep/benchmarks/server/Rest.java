package dev.lockstep.benchmarks.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;

/** One logged-in connection on loopback, for one thread. It has no pool, so that it takes little CPU from the server. */
public final class Rest implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    private final DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
    private final String host;
    private final String login;

    public record Answer(int status, String body) {
        public String expectSuccess() {
            if (status / 100 != 2) {
                throw new IllegalStateException("The server answered " + status + ": " + body);
            }
            return body;
        }

        public JsonNode json() throws IOException {
            return JSON.readTree(expectSuccess());
        }
    }

    Rest(int port, String password) throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        connection.bind(socket);
        host = "127.0.0.1:" + port;
        login = "Basic " + Base64.getEncoder().encodeToString(("admin:" + password).getBytes(UTF_8));
    }

    public JsonNode start(String workflow, String key, Map<String, ?> input) throws IOException {
        return post("/api/workflows/" + workflow + "/instances", Map.of("key", key, "input", input))
                .json();
    }

    /** Yields the instance once it has completed. Any other end is an error. */
    public JsonNode awaitCompleted(JsonNode instance, Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        JsonNode latest = instance;
        while (!latest.path("status").asText().equals("completed")) {
            if (!latest.path("status").asText().matches("running|waiting") || System.nanoTime() > deadline) {
                throw new IllegalStateException("An instance did not complete: " + latest);
            }
            latest = get("/api/instances/" + instance.path("id").asText() + "?wait=10s")
                    .json();
        }
        return latest;
    }

    public Answer get(String path) throws IOException {
        return exchange(new BasicClassicHttpRequest("GET", path));
    }

    public Answer post(String path, Map<String, ?> json) throws IOException {
        return post(path, "application/json", JSON.writeValueAsBytes(json));
    }

    public Answer post(String path, String type, byte[] body) throws IOException {
        var request = new BasicClassicHttpRequest("POST", path);
        request.setHeader("Content-Type", type);
        request.setHeader("Content-Length", body.length);
        request.setEntity(new ByteArrayEntity(body, ContentType.DEFAULT_BINARY));
        return exchange(request);
    }

    private Answer exchange(BasicClassicHttpRequest request) throws IOException {
        request.setHeader("Host", host);
        request.setHeader("Authorization", login);
        try {
            connection.sendRequestHeader(request);
            connection.sendRequestEntity(request);
            connection.flush();
            var response = connection.receiveResponseHeader();
            connection.receiveResponseEntity(response);
            return new Answer(response.getCode(), EntityUtils.toString(response.getEntity(), UTF_8));
        } catch (HttpException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        connection.close();
    }
}
