package dev.lockstep.it.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Rest;
import dev.lockstep.it.harness.ServerTest;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PagesIT extends ServerTest {
    private static final String MARKUP = "\"'></textarea><b id=x>&amp;</b>";

    private final String name = unique("pages");

    @Test
    void markupInWhatPeopleWroteStaysTextAndAViewerIsOfferedNoChange() {
        rest.deploy("workflow: " + name + "\n" + """
                input: {text: string}
                key: ${text}
                labels: {said: '${text}'}
                steps:
                  - log: ${text}
                  - parallel:
                      - task: ${text}
                        with: {text: '${text}'}
                      - receive: fail
                    until: true
                  - throw: broken
                    message: ${text}
                    data: {text: '${text}'}
                """);
        String id = rest.start(name, Map.of("text", MARKUP)).id();
        rest.awaitStatus(id, "waiting");
        String instance = "/console/instances/" + id;
        String task = rest.get("/api/tasks?instance=" + id).text("items.0.id");
        assertShowsAsText(instance, "/console/tasks?instance=" + id, "/console/tasks/" + task);

        rest.message(id, "fail", MARKUP);
        rest.awaitStatus(id, "faulted");
        String letter = deadLetter(MARKUP);
        String job = post(rest, "/console/bulk/new/retry?workflow=" + name, "reason=" + encoded(MARKUP))
                .expect(303)
                .header("Location");
        assertShowsAsText(instance, "/console/instances?key=" + encoded(MARKUP), letter, job);
        eventually(() -> assertShowsAsText("/console/faults"));

        assertThat(post(rest, instance + "/retry", "set=x&reason=" + encoded(MARKUP))
                        .expect(422)
                        .body())
                .contains("&lt;b id=x")
                .doesNotContain("<b id");
        assertThat(rest.get("/console/instances/" + encoded("<b id=x>").replace("+", "%20"))
                        .expect(404)
                        .body())
                .contains("&lt;b id=x")
                .doesNotContain("<b id");
        rest.post(letter + "/delete").expect(303);
    }

    @Test
    void everyAnswerCarriesAPolicyThatAllowsNothingInlineOrForeign() {
        for (String path : List.of("", "/instances", "/faults", "/dead-letters", "/tasks", "/examples", "/nothing")) {
            Answer page = rest.get("/console" + path).expect(path.equals("/nothing") ? 404 : 200);
            assertThat(page.header("Content-Security-Policy"))
                    .contains(
                            "default-src 'none'", "script-src 'self';", "style-src 'self';", "frame-ancestors 'none'");
            assertThat(page.header("Cache-Control")).isEqualTo("no-store");
            rest.anonymous().get("/console" + path).expect(401);
        }
    }

    @Test
    void theBareAddressLeadsToTheConsoleWhoseAssetsMayBeKept() {
        assertThat(rest.get("/").expect(303).header("Location")).isEqualTo("/console");
        List<String> assets = Pattern.compile("\"(/(assets|webjars)/[^\"]+)\"")
                .matcher(rest.get("/console").body())
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(assets)
                .isNotEmpty()
                .allSatisfy(asset -> assertThat(rest.get(asset).expect(200).header("Cache-Control"))
                        .contains("immutable"));
    }

    @Test
    void everyChangeIsRefusedToAViewerAndToAnotherSite() throws Exception {
        List<Routes.Route> routes = Routes.posted();
        assertThat(routes).contains(new Routes.Route("POST", "/console/instances/1/terminate"));
        for (Routes.Route route : routes) {
            for (Rest stranger : List.of(
                    rest.as("viewer"),
                    rest.with("Sec-Fetch-Site", "cross-site"),
                    rest.with("Origin", "https://elsewhere.example"))) {
                assertThat(stranger.call(route.method(), route.path(), null).status())
                        .as("%s", route)
                        .isEqualTo(403);
            }
        }
    }

    @Test
    void aClientSeesOnlyTasks() {
        Rest client = rest.as("client");
        assertThat(client.get("/console").expect(303).header("Location")).isEqualTo("/console/tasks");
        assertThat(client.get("/console/tasks").expect(200).body()).doesNotContain("/console/instances");
        for (String path : List.of("instances", "instances/1", "faults", "dead-letters", "bulk/1", "examples")) {
            client.get("/console/" + path).expect(403);
        }
    }

    @Test
    void eachControlIsRecordedWithWhoAndWhy() {
        String source = "workflow: " + name + "\nsteps: [{throw: broken}, {id: wait, receive: go}, {delay: 1d}]\n";
        rest.deploy(source);
        String id = rest.start(name).id();
        String other = rest.start(name).id();
        rest.awaitStatus(id, "faulted");
        rest.deploy(source + "description: The second version.\n");
        Rest operator = rest.as("operator");
        String page = "/console/instances/" + id + "/";

        assertThat(post(operator, page + "skip", "revision=99").expect(412).body())
                .contains("not 99");
        post(operator, page + "skip", "reason=one").expect(303);
        rest.awaitStatus(id, "waiting");
        post(operator, page + "suspend", "reason=two").expect(303);
        rest.awaitStatus(id, "suspended");
        post(operator, page + "migrate", "version=2&reason=three").expect(303);
        post(operator, page + "message", "name=go").expect(303);
        post(operator, page + "resume", "reason=four").expect(303);
        post(operator, page + "cancel", "reason=five").expect(303);
        post(operator, "/console/instances/" + other + "/terminate", "").expect(303);

        rest.awaitStatus(other, "terminated");
        rest.awaitStatus(id, "cancelled");
        assertThat(rest.all("/api/instances/" + id + "/history"))
                .filteredOn(entry -> "operator".equals(entry.get("actor")))
                .map(entry -> entry.get("type") + " " + entry.get("message"))
                .containsExactly(
                        "retry one",
                        "suspended two",
                        "migrated From version 1 to 2: three",
                        "message go",
                        "resumed four",
                        "cancel five");
    }

    @Test
    void aLongHistoryAndALargeValueMakeAShortPage() {
        rest.deploy("workflow: " + name + "\n" + """
                input: {text: string}
                vars: {n: 0}
                steps:
                  - while: n < 100
                    steps: [{log: 'line ${n}.'}, {set: {n: '${n + 1}'}}]
                """);
        String id = rest.start(name, Map.of("text", "x".repeat(500_000))).id();
        String revision = rest.awaitStatus(id, "completed").text("revision");
        String page = "/console/instances/" + id;

        assertThat(rest.get(page).body())
                .hasSizeLessThan(40_000)
                .contains("line 99.")
                .doesNotContain("line 0.");
        assertThat(rest.get(page + "?after=26").body()).contains("line 0.").doesNotContain("line 99.");
        rest.get(page + "?seen=" + revision).expect(204);
    }

    @Test
    void aDeadLetterIsReplayed() {
        String letter = deadLetter("{}");
        rest.deploy("workflow: " + name + "-absent\nsteps: [log: here]");

        rest.as("operator").post(letter + "/replay").expect(303);

        rest.get(letter).expect(404);
        eventually(() -> assertThat(rest.all("/api/instances?workflow=" + name + "-absent"))
                .hasSize(1));
    }

    @Test
    void anExampleIsDeployedByOnePostAndNeverReplacesAWorkflow() {
        Rest author = rest.as("author");
        author.post("/console/examples/deferred-choice").expect(303);
        assertThat(rest.get("/api/workflows/deferred-choice").text("source")).contains("pick:");

        rest.deploy("workflow: deferred-choice\nsteps: [log: mine]");
        author.post("/console/examples/deferred-choice").expect(303);
        assertThat(rest.get("/api/workflows/deferred-choice").text("source")).contains("log: mine");
    }

    private void assertShowsAsText(String... paths) {
        for (String path : paths) {
            assertThat(rest.get(path).expect(200).body())
                    .as(path)
                    .contains("&lt;b id=x")
                    .doesNotContain("<b id");
            assertThat(rest.as("viewer").get(path).expect(200).body().replace(">Search</button>", ""))
                    .as(path)
                    .doesNotContain("</button>", "/bulk/new");
        }
    }

    /** The page of a start that has found no workflow. */
    private String deadLetter(String body) {
        jms.send(Jms.INBOX, body, Map.of("workflow", name + "-absent"));
        eventually(() -> assertThat(letterIds()).hasSize(1));
        return "/console/dead-letters/" + letterIds().get(0);
    }

    private List<Object> letterIds() {
        return rest.all("/api/dead-letters").stream()
                .filter(letter -> letter.toString().contains(name + "-absent"))
                .map(letter -> letter.get("id"))
                .toList();
    }

    private static Answer post(Rest user, String path, String form) {
        return user.with("Content-Type", "application/x-www-form-urlencoded").post(path, form);
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
