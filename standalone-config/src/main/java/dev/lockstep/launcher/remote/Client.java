package dev.lockstep.launcher.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.lockstep.core.values.Json;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls a server's REST interface. It uses HttpURLConnection because HttpClient sets up TLS first, needed or not. */
final class Client {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int ANSWER_MILLIS = 300_000;

    private final String server;
    private final String user;
    private final String authorization;

    Client(String server, String user, String password) {
        this.server = server;
        this.user = user;
        authorization = "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** Users' text as one segment of a path, or one value of a query. */
    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    static String instance(String id) {
        if (id.isBlank()) {
            throw new Refusal("The instance's id is empty. `lockstep list` shows the ids.");
        }
        return "/instances/" + encode(id);
    }

    Answer get(String path) {
        return call(path, null);
    }

    Answer post(String path, Map<String, ? extends @Nullable Object> body) {
        return call(path, Json.bytes(body));
    }

    Answer post(String path, String body) {
        return call(path, body.getBytes(UTF_8));
    }

    private Answer call(String path, byte @Nullable [] body) {
        HttpURLConnection http = connect(path, body);
        try {
            if (body != null) {
                try (OutputStream out = http.getOutputStream()) {
                    out.write(body);
                }
            }
            return read(http);
        } catch (HttpRetryException e) {
            throw e.responseCode() == 401 ? wrongLogin() : notLockstep(e.responseCode());
        } catch (IOException e) {
            throw new Refusal(
                    "%s gave no answer (%s).%s"
                            .formatted(
                                    server,
                                    e.getMessage(),
                                    body == null ? "" : " The request may have been done: look before you repeat it."),
                    e);
        }
    }

    private HttpURLConnection connect(String path, byte @Nullable [] body) {
        try {
            var http = (HttpURLConnection)
                    URI.create(server + "/api" + path).toURL().openConnection();
            http.setConnectTimeout(CONNECT_MILLIS);
            http.setReadTimeout(ANSWER_MILLIS);
            http.setInstanceFollowRedirects(false);
            http.setRequestProperty("Authorization", authorization);
            http.setRequestProperty("Accept", "application/json, application/problem+json");
            if (body != null) {
                http.setDoOutput(true);
                http.setRequestProperty("Content-Type", "application/json");
                // Otherwise the JDK silently repeats a POST that got no answer, and could start an instance twice.
                http.setFixedLengthStreamingMode(body.length);
            }
            http.connect();
            return http;
        } catch (IOException e) {
            throw new Refusal(
                    "No answer from %s (%s). Is `lockstep serve` running there?".formatted(server, e.getMessage()), e);
        }
    }

    private Answer read(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        if (status == 401) {
            throw wrongLogin();
        }
        Answer answer;
        try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
            answer = Answer.parse(status, in == null ? "" : new String(in.readAllBytes(), UTF_8));
        } catch (JsonProcessingException e) {
            throw notLockstep(status);
        }
        if (status / 100 != 2) {
            throw new Rejection(answer, "");
        }
        return answer;
    }

    private Refusal wrongLogin() {
        return new Refusal("%s refused the password of %s. Set %s to the right one."
                .formatted(server, user, ServerOptions.PASSWORD_VARIABLE));
    }

    private Refusal notLockstep(int status) {
        return new Refusal("%s answered %d, and not in JSON. Is it a Lockstep server, and has it finished starting?"
                .formatted(server, status));
    }
}
