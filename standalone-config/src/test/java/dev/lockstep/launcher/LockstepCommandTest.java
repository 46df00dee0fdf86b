package dev.lockstep.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.lockstep.core.values.Json;
import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.LastServed;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no engine. A stand-in for the server gives the answers that a real one seldom does. */
class LockstepCommandTest {
    private record Outcome(int exit, String out, String err) {}

    private final Map<String, String> environment = new HashMap<>();
    private final List<String> logins = new CopyOnWriteArrayList<>();
    private HttpServer standIn;

    @TempDir
    Path folder;

    @AfterEach
    void stopTheStandIn() {
        if (standIn != null) {
            standIn.stop(0);
        }
    }

    @Test
    void theExamplesAreValidAndTheirScenariosPass() {
        assertThat(lockstep("validate", "../examples").out).startsWith("No problems in ");
        Outcome played = lockstep("test", "../examples");

        assertThat(played.out).contains("approval.test.yaml: Two like answers").endsWith(" passed, 0 failed.\n");
        assertThat(played.exit).isZero();
    }

    @Test
    void validateNamesEveryProblemOfEveryFile() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "\uFEFFworkflow: a\r\nsteps:\r\n  - lgo: é\r\n  - delay: soon\r\n");
        Files.writeString(Files.createDirectory(folder.resolve("old")).resolve("b.yml"), "workflow: é", ISO_8859_1);
        Files.writeString(folder.resolve(".hidden.yaml"), "not a workflow");

        Outcome outcome = lockstep("validate", folder.toString());

        assertThat(outcome.exit).isEqualTo(1);
        assertThat(outcome.out.replace(folder + "/", "").lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("a.yaml:3:5: ").contains("'log'"),
                        line -> assertThat(line).startsWith("a.yaml:4:12: "),
                        line -> assertThat(line).startsWith("old/b.yml:1:1: The file is not UTF-8"),
                        line -> assertThat(line).isEqualTo("3 problems in 2 files."));
        assertThat(Json.parse(lockstep("validate", "--json", folder.toString()).out))
                .hasFieldOrPropertyWithValue("ok", false);
    }

    @Test
    void aFailedScenarioShowsItsPlaceAndKeepsUsersTextOffTheTerminal() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "workflow: a\nsteps:\n  - log: \"\\e[2J\\u009b\\u202e\"\n");
        Files.writeString(folder.resolve("a.test.yaml"), """
                workflow: a.yaml
                scenarios:
                  - name: waits
                    steps: [{start: {}}, {expect: {status: waiting}}]
                """);

        Outcome outcome = lockstep("test", folder.toString());

        assertThat(outcome.exit).isEqualTo(1);
        assertThat(outcome.out)
                .contains("a.test.yaml:4:44: Expected status to be \"waiting\", but it is \"completed\".")
                .contains("\\u001b[2J\\u009b\\u202e")
                .endsWith("0 passed, 1 failed.\n");
    }

    @Test
    void findingNothingToTestIsAFailure() {
        assertThat(lockstep("test", folder.toString()).err).contains("There are no scenarios");
        assertThat(lockstep("test", "../examples/approval", "--only", "no such").exit)
                .isEqualTo(1);
    }

    @Test
    void eachCommandForAuthorsAndOperatorsHasAnExampleInItsHelp() {
        for (String name : "validate test deploy start send list show history retry cancel doctor".split(" ", -1)) {
            assertThat(lockstep(name, "--help").out).contains("Example:", "lockstep " + name, "--json");
            assertThat(lockstep("--help").out).contains("\n  " + name + " ");
        }
    }

    @Test
    void aFoldersPasswordGoesOnlyToItsOwnServer() throws IOException {
        String url = serve(answering(200, "{\"ok\": true}"));
        DataFolder data = DataFolder.open(folder);
        new LastServed(URI.create(url), new Database("jdbc:postgresql:unused", "none", "none"), true).write(data);
        Files.writeString(data.adminPassword(), "générée\r\n");
        environment.remove("LOCKSTEP_URL");
        environment.remove("LOCKSTEP_PASSWORD");

        assertThat(lockstep("doctor", "--data", folder.toString()).exit).isZero();
        assertThat(lockstep("doctor", "--data", folder.toString(), "--url", url + "/other").err)
                .contains("Set LOCKSTEP_PASSWORD");
        assertThat(logins).containsExactly("admin:générée");
    }

    @Test
    void aPasswordOnTheCommandLineIsRefusedAndNotRepeated() throws IOException {
        String url = serve(answering(200, "{}"));

        for (Outcome outcome : List.of(
                lockstep("list", "--user", "maria:hunter2"),
                lockstep("list", "--url", url.replace("//", "//maria:hunter2@")))) {
            assertThat(outcome.exit).isEqualTo(1);
            assertThat(outcome.err).contains("password").doesNotContain("hunter2");
        }
        assertThat(logins).isEmpty();
    }

    @Test
    void aStartThatGetsNoAnswerIsNotSentAgain() throws IOException {
        serve(exchange -> exchange.close());

        assertThat(lockstep("start", "order").err).contains("may have been done");
        assertThat(logins).hasSize(1);
    }

    @Test
    void aPageThatIsNotJsonIsAPlainError() throws IOException {
        serve(answering(502, "<html>Bad gateway</html>"));

        assertThat(lockstep("list").err).contains("answered 502, and not in JSON");
    }

    @Test
    void aListOfManyPagesIsOneDocument() throws IOException {
        serve(exchange -> answering(
                        200,
                        exchange.getRequestURI().getQuery().contains("after=1")
                                ? "{\"items\": [{\"n\": 0.10}], \"next\": null}"
                                : "{\"items\": [{\"n\": 12345678901234567890}], \"next\": \"1\"}")
                .handle(exchange));

        assertThat(lockstep("list", "--all", "--json").out)
                .isEqualTo("{\"items\":[{\"n\":12345678901234567890},{\"n\":0.10}],\"next\":null}\n");
    }

    private static HttpHandler answering(int status, String body) {
        return exchange -> {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        };
    }

    private String serve(HttpHandler handler) throws IOException {
        standIn = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        standIn.createContext("/", exchange -> {
            String basic =
                    exchange.getRequestHeaders().getFirst("Authorization").substring("Basic ".length());
            logins.add(new String(Base64.getDecoder().decode(basic), UTF_8));
            handler.handle(exchange);
        });
        standIn.start();
        String url = "http://127.0.0.1:" + standIn.getAddress().getPort();
        environment.put("LOCKSTEP_URL", url);
        environment.put("LOCKSTEP_PASSWORD", "for-the-stand-in");
        return url;
    }

    private Outcome lockstep(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int exit = new LockstepCommand(environment).run(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Outcome(exit, out.toString(), err.toString());
    }
}
