package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RequestsIT extends EngineTest {

    @Test
    void everyRouteTakesItsRolesAndNoOthers() {
        String nobody = "00000000-0000-0000-0000-000000000000";
        Map<String, String> allowed = Map.ofEntries(
                Map.entry("POST /api/workflows", "author"),
                Map.entry("GET /api/workflows", "viewer operator author"),
                Map.entry("GET /api/workflows/none/versions/1", "viewer operator author"),
                Map.entry("POST /api/workflows/none/deactivate", "operator author"),
                Map.entry("POST /api/workflows/none/instances", "client"),
                Map.entry("POST /api/messages", "client operator"),
                Map.entry("GET /api/instances", "viewer operator author"),
                Map.entry("GET /api/instances/" + nobody, "viewer client operator author"),
                Map.entry("GET /api/instances/" + nobody + "/history", "viewer operator author"),
                Map.entry("POST /api/instances/" + nobody + "/terminate", "operator"),
                Map.entry("POST /api/tasks/" + nobody + "/complete", "client"),
                Map.entry("POST /api/tasks/" + nobody + "/claim", "client"),
                Map.entry("POST /api/tasks/" + nobody + "/reassign", "operator"),
                Map.entry("GET /api/dead-letters", "viewer operator author"),
                Map.entry("POST /api/dead-letters/" + nobody + "/replay", "operator"),
                Map.entry("DELETE /api/dead-letters/" + nobody, "operator"),
                Map.entry("GET /api/doctor", "operator"));

        allowed.forEach((route, roles) -> {
            String method = route.substring(0, route.indexOf(' '));
            String path = route.substring(route.indexOf(' ') + 1);
            assertThat(rest.anonymous().call(method, path, null).expect(401).at("status"))
                    .isEqualTo(401L);
            for (String role : List.of("viewer", "client", "operator", "author")) {
                int status = rest.as(role).call(method, path, null).status();
                assertThat(status == 403)
                        .as("%s as %s: %d", route, role, status)
                        .isEqualTo(!roles.contains(role));
                assertThat(status).isLessThan(500);
            }
        });
        rest.anonymous().get("/api/health").expect(200);
    }

    @Test
    void aBadRequestIsToldItsCause() {
        String name = deploy("input: {n: int}\nsteps: [{log: x}]");

        assertThat(start(name, "{\"input\": ").expect(400).text("detail")).contains("JSON");
        assertThat(start(name, Map.of("inptu", Map.of())).expect(422).text("detail"))
                .contains("'input'");
        assertThat(start(name, Map.of("input", List.of())).expect(422).text("detail"))
                .contains("object");
        assertThat(start(name, Map.of("input", Map.of("n", 1), "key", "a\0b"))
                        .expect(422)
                        .text("detail"))
                .contains("NUL");
        assertThat(start(name + "x", Map.of()).expect(404).text("detail")).contains("Did you mean");
        assertThat(start(name, " ".repeat(10 * 1024 * 1024 + 1)).expect(413).text("detail"))
                .contains("10 MB");
        assertThat(send(Map.of("name", "go")).expect(422).text("detail")).contains("address");
        assertThat(send(Map.of("name", "#1", "instance", "x")).expect(422).text("detail"))
                .contains("'#'");
        assertThat(rest.get("/api/instances?status=wating").expect(422).text("detail"))
                .contains("'waiting'");
        assertThat(rest.get("/api/instances?stauts=waiting").expect(422).text("detail"))
                .contains("'status'");
        assertThat(rest.get("/api/instances?limit=many").expect(422).text("detail"))
                .contains("limit");
        assertThat(rest.get("/api/instances?after=x").expect(422).text("detail"))
                .contains("after");
        assertThat(rest.get("/api/nothing").expect(404).at("status")).isEqualTo(404L);
        rest.get("/api/instances/no-id").expect(404);
        assertThat(rest.all("/api/instances?workflow=" + name)).isEmpty();
    }

    @Test
    void aFormOfAnotherSiteChangesNothing() {
        String name = deploy("steps: [{log: x}]");
        String path = "/api/workflows/" + name + "/instances";

        rest.with("Sec-Fetch-Site", "cross-site").post(path).expect(403);
        rest.with("Origin", "http://other.invalid").post(path).expect(403);

        assertThat(rest.all("/api/instances?workflow=" + name)).isEmpty();
    }

    @Test
    void oddTextStaysTextEverywhere() {
        String name = deploy("""
                input: {text: string}
                steps:
                  - log: ${text}
                  - parallel:
                      - task: ${text}
                      - throw: odd
                        message: ${text}
                """);
        String text = "nul \0 quote ' \" \\ {a,b} 東京 😀 " + "x".repeat(300);

        Answer faulted = rest.start(name, Map.of("text", text));

        assertThat(faulted.text("error.message")).isEqualTo(text);
        assertThat(faulted.text("variables.text")).isEqualTo(text);
        assertThat(rest.logs(faulted.id())).containsExactly(text);
    }

    @Test
    void listsFilterAndPageNewestFirst() {
        String name = deploy("""
                input: {n: int}
                key: k${n}
                labels:
                  parity: ${n % 2}
                steps:
                  - if: n == 3
                    then: [{throw: payment.declined, id: pay}]
                  - {receive: go, id: hold}
                """);
        for (int n = 0; n < 5; n++) {
            rest.start(name, Map.of("n", n));
        }
        send(Map.of("name", "go", "workflow", name, "key", "k0")).expect(200);

        assertThat(keys(name, "limit=2")).containsExactly("k4", "k3", "k2", "k1", "k0");
        assertThat(keys(name, "status=waiting&version=1")).containsExactly("k4", "k2", "k1");
        assertThat(keys(name, "label=parity:1")).containsExactly("k3", "k1");
        assertThat(keys(name, "label=parity:0&step=hold")).containsExactly("k4", "k2");
        assertThat(keys(name, "error=payment&step=pay")).containsExactly("k3");
        assertThat(keys(name, "error=pay")).isEmpty();
        assertThat(keys(name, "key=k0")).containsExactly("k0");
        assertThat(keys(name, "version=2")).isEmpty();
    }

    @Test
    void historyPagesWithoutGapsWithinAndAcrossTurns() {
        String id = rest.start(deploy("""
                        steps:
                          - forEach: ${lists.range(5)}
                            steps:
                              - transaction: [{log: "a${item}"}, {log: "b${item}"}]
                        """)).id();
        rest.awaitStatus(id, "completed");

        List<Map<String, Object>> whole =
                rest.get("/api/instances/" + id + "/history?limit=1000").items();
        for (int limit : List.of(1, 2, 7)) {
            assertThat(rest.all("/api/instances/" + id + "/history?limit=" + limit))
                    .isEqualTo(whole);
        }
        assertThat(whole.get(0)).containsEntry("type", "started").containsEntry("actor", "admin");
        assertThat(whole.get(whole.size() - 1)).containsEntry("seq", (long) whole.size());
    }

    @Test
    void manyCallersWaitForAnEndOnNoThread() throws Exception {
        String id = rest.start(deploy("steps: [{receive: go}]")).id();
        assertThat(rest.get("/api/instances/" + id + "?wait=200ms").text("status"))
                .isEqualTo("waiting");

        // More than the server has threads for requests: if each held one, the message could not get in.
        var threads = Executors.newCachedThreadPool();
        try {
            var waiting = IntStream.range(0, 100)
                    .mapToObj(n -> threads.submit(() -> rest.get("/api/instances/" + id + "?wait=40s")))
                    .toList();
            Thread.sleep(1000);
            rest.message(id, "go", 1);
            for (var answer : waiting) {
                assertThat(answer.get().text("status")).isEqualTo("completed");
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private List<Object> keys(String workflow, String filter) {
        return rest.all("/api/instances?workflow=" + workflow + "&" + filter).stream()
                .map(instance -> instance.get("key"))
                .toList();
    }
}
