package dev.lockstep.it.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Server;
import dev.lockstep.it.harness.ServerTest;
import dev.lockstep.launcher.LockstepCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The subcommands that work over REST, called in this process. */
class CommandIT extends ServerTest {
    private record Outcome(int exit, String out, String err) {
        String member(String name) {
            return String.valueOf(((Map<?, ?>) Answer.parse(out)).get(name));
        }
    }

    private final String workflow = unique("command");
    private String password = Server.PASSWORD;

    @TempDir
    Path folder;

    @Test
    void aFolderIsDeployedInWhateverOrderItNeedsAndItsProblemsHaveTheirPlaces() throws IOException {
        String child = unique("command_child");
        Files.writeString(
                folder.resolve("a.yaml"), "\uFEFFworkflow: %s\r\nsteps:\r\n  - run: %s\r\n".formatted(workflow, child));
        Files.writeString(folder.resolve("b.yaml"), "workflow: %s\nsteps:\n  - log: é\n".formatted(child));
        Files.writeString(folder.resolve("b.test.yaml"), "not a definition");
        Files.writeString(folder.resolve("c.yaml"), "workflow: %s\nsteps:\n  - lgo: x\n".formatted(unique("command")));

        Outcome deployed = lockstep("deploy", folder.toString());

        assertThat(deployed.exit).isEqualTo(1);
        assertThat(deployed.out.lines())
                .hasSize(3)
                .contains(folder + "/a.yaml: " + workflow + " is deployed as version 1.")
                .anyMatch(line -> line.startsWith(folder + "/c.yaml:3:5: "));
        assertThat(lockstep("deploy", folder + "/b.yaml").out).contains("is unchanged at version 1.");
    }

    @Test
    void anInstanceIsStartedFoundMendedAndFinishedWithExactNumbersAndHarmlessText() {
        rest.deploy("""
                workflow: %s
                input: {note: string, amount: decimal}
                vars: {paid: null}
                steps:
                  - log: ${note}
                  - receive: paid
                    into: paid
                  - if: paid.amount > amount
                    then:
                      - throw: paid.twice
                output:
                  left: ${amount - paid.amount}
                """.formatted(workflow));
        String key = "Zoë & Co/1+1";

        Outcome started = lockstep(
                "start",
                workflow,
                "note=é\033[2J",
                "amount:=12345678901234567.10",
                "--key",
                key,
                "--timeout",
                "50ms",
                "--json");
        String id = started.member("id");
        assertThat(started.exit).isEqualTo(1);
        assertThat(started.err).contains("waiting for message (name: paid)", "has not ended within 50ms");
        assertThat(lockstep("list", workflow, "--key", key).out).contains(id, key, "waiting");

        assertThat(lockstep("send", "paid", "amount:=99999999999999999.99", "--workflow", workflow, "--key", key).exit)
                .isZero();
        assertThat(lockstep("show", id, "--wait").out).contains("faulted", "paid.twice");

        Outcome mended = lockstep("retry", id, "paid:={\"amount\": 0.01}", "--skip", "--reason", "A typo", "--wait");
        assertThat(mended.out).contains("completed", "left = 12345678901234567.09");
        assertThat(mended.exit).isZero();
        assertThat(lockstep("history", id).out)
                .contains("é\\u001b[2J", "A typo")
                .doesNotContain("\033");
    }

    @Test
    void aListIsPagedAndRefusalsArePlainErrors() {
        rest.deploy("workflow: %s\nsteps:\n  - receive: never\n".formatted(workflow));
        String older = lockstep("start", workflow, "--json").member("id");
        String newer = lockstep("start", workflow, "--json", "--user", "client").member("id");

        Outcome first = lockstep("list", workflow, "--limit", "1", "--json");
        assertThat(first.out).contains(newer);
        assertThat(lockstep("list", workflow, "--after", first.member("next")).out)
                .contains(older)
                .doesNotContain(newer);
        assertThat(lockstep("send", "early", "--instance", older).out).startsWith("Stored for " + older);
        assertThat(lockstep("cancel", older, "--user", "viewer"))
                .isEqualTo(new Outcome(1, "", "lockstep: Your roles do not allow this call.\n"));
        assertThat(lockstep("start", workflow, "x=1", "--json").member("status"))
                .isEqualTo("422");

        assertThat(lockstep("cancel", newer, "--reason", "Ordered twice").exit).isZero();
        rest.awaitStatus(newer, "cancelled");
        password = "wrong";
        assertThat(lockstep("cancel", older).err).contains("refused the password of admin");
    }

    private Outcome lockstep(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        var environment = Map.of("LOCKSTEP_DATA", server.folder().root().toString(), "LOCKSTEP_PASSWORD", password);
        int exit = new LockstepCommand(environment).run(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Outcome(exit, out.toString(), err.toString());
    }
}
