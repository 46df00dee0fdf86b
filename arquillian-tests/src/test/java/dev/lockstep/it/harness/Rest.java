package dev.lockstep.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An HTTP client of one server. A body that is a String is sent as it is, and any other as JSON. */
public final class Rest {
    private final Server server;
    private final Map<String, String> headers;

    Rest(Server server, Map<String, String> headers) {
        this.server = server;
        this.headers = headers;
    }

    static HttpClient newClient() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
    }

    public Rest with(String header, String value) {
        var more = new HashMap<>(headers);
        more.put(header, value);
        return new Rest(server, more);
    }

    public Rest as(String user, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    /** As the user who has this one role. */
    public Rest as(String role) {
        return as(role, Server.PASSWORD);
    }

    public Rest anonymous() {
        return new Rest(server, Map.of());
    }

    public Answer get(String path) {
        return call("GET", path, null);
    }

    public Answer post(String path) {
        return call("POST", path, null);
    }

    public Answer post(String path, Object body) {
        return call("POST", path, body);
    }

    public Answer delete(String path) {
        return call("DELETE", path, null);
    }

    public Answer call(String method, String path, Object body) {
        var request = HttpRequest.newBuilder(URI.create(server.url() + path)).timeout(Duration.ofSeconds(90));
        if (body == null) {
            request.method(method, BodyPublishers.noBody());
        } else {
            request.method(method, BodyPublishers.ofString(Answer.written(body), UTF_8))
                    .header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        var response = Unchecked.get(() -> server.http().send(request.build(), BodyHandlers.ofString(UTF_8)));
        return new Answer(response.statusCode(), response.headers(), response.body());
    }

    /** Deploys a definition that must be sound, and gives its name. */
    public String deploy(String yaml) {
        return with("Content-Type", "application/yaml")
                .post("/api/workflows", yaml)
                .expect(200, 201)
                .text("workflow");
    }

    public Answer start(String workflow) {
        return start(workflow, Map.of());
    }

    public Answer start(String workflow, Map<String, ?> input) {
        return post("/api/workflows/" + workflow + "/instances", Map.of("input", input))
                .expect(201);
    }

    public Answer message(String instance, String name, Object body) {
        return post("/api/messages", Map.of("instance", instance, "name", name, "body", body))
                .expect(200, 202);
    }

    public Answer instance(String id) {
        return get("/api/instances/" + id).expect(200);
    }

    public Answer awaitStatus(String id, String status) {
        Await.eventually(() -> {
            Answer instance = instance(id);
            assertThat(instance.text("status")).as(instance.body()).isEqualTo(status);
        });
        return instance(id);
    }

    /** Every page of a list. */
    public List<Map<String, Object>> all(String path) {
        Answer page = get(path).expect(200);
        var items = new ArrayList<>(page.items());
        while (page.at("next") != null) {
            page = get(path + (path.contains("?") ? "&" : "?") + "after=" + page.text("next"))
                    .expect(200);
            items.addAll(page.items());
        }
        return items;
    }

    /** What the instance's log steps wrote. */
    public List<String> logs(String id) {
        return all("/api/instances/" + id + "/history").stream()
                .filter(entry -> "log".equals(entry.get("type")))
                .map(entry -> (String) entry.get("message"))
                .toList();
    }
}
