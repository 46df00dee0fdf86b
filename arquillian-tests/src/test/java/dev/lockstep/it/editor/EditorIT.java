package dev.lockstep.it.editor;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.lockstep.it.harness.BrowserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class EditorIT extends BrowserTest {
    private static final Path EXAMPLE = Path.of("../examples/issue-escalation");
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private final String name = unique("edited");

    @Test
    void anAuthorWritesTheEscalationMendsItDebugsIntoItsTransactionWithNoTraceAndDeploysIt() throws IOException {
        db.execute(example("schema.sql"));
        db.execute("insert into " + name + "_issue (subject) values ('printer')");
        String source = example("escalate-issue.yaml");
        open("author", "/console/editor");

        write(source.replace("assignee:", "asignee:"));
        Locator problem = page.locator("#problems button", new Page.LocatorOptions().setHasText("asignee"));
        assertThat(problem).containsText("Did you mean 'assignee'?");
        assertThat(page.locator(".ace_gutter-cell.ace_error")).not().hasCount(0);
        pictures("editor-problem");
        problem.click();
        page.keyboard().press("ArrowRight");
        page.keyboard().type("s");
        assertThat(page.locator("#problems")).hasText("No problems");
        assertThat(step("steps[2].transaction[1].then[0]")).hasClass(having("selected"));

        page.keyboard().press("F9");
        assertThat(page.locator(".ace_breakpoint")).hasCount(1);
        tab("Debug");
        page.getByLabel("Key of a row").fill("1");
        pictures("debugger-start");
        button("Run").click();
        button("Skip the delay").click();
        button("Continue").click();
        assertThat(step("steps[2].transaction[1].then[0]")).hasClass(having("current"));
        assertThat(page.locator("#standing")).containsText("in a transaction");
        assertThat(page.locator("#variables")).containsText("printer");
        assertThat(db.column("select id from " + name + "_issue for update nowait"))
                .hasSize(1);

        page.getByLabel("Variable to set").fill("issue.subject");
        page.getByLabel("Its new value").fill("'scan' + 'ner'");
        button("Set").click();
        assertThat(page.locator("#variables")).containsText("scanner");
        page.locator("#expression").fill("issueId + 41");
        button("Evaluate").click();
        assertThat(page.locator("#value")).hasText("42");
        pictures("debugger");
        button("Continue").click();
        assertThat(page.locator("#standing")).containsText("completed");
        assertThat(page.locator("#events")).containsText("Still open - scanner");
        assertThat(page.locator("#events")).containsText("rolled back");
        pictures("debugger-end");
        assertThat(db.count(name + "_follow_up")).isZero();
        rest.get("/api/workflows/" + name).expect(404);

        button("Deploy").click();
        assertThat(page.locator("#outcome")).containsText("Deployed as version 1.");
        assertThat(page.locator("#unsaved")).isHidden();
        assertThat(rest.get("/api/workflows/" + name).text("source")).isEqualTo(source);
    }

    @Test
    void thePaletteAddsStepsTheDiagramOutlastsBrokenTextAndNoWorkIsLostUnasked() {
        db.execute("create table " + name + " (id serial primary key, note text not null)");
        String source = "workflow: " + name + "\nsteps:\n  - transaction:\n      - log: a\n  - log: b\n";
        rest.deploy(source);
        open("author", "/console/editor?workflow=" + name);

        step("steps[0].transaction[0]").click();
        tab("Tables");
        page.locator("#tables")
                .getByText(name, new Locator.GetByTextOptions().setExact(true))
                .click();
        page.locator("#tables [data-kind=create]").click();
        assertThat(step("steps[0].transaction[1]")).containsText("note: null");
        assertThat(page.locator("#tables")).not().containsText("lockstep_farm.");
        pictures("editor-tables");
        step("steps[1]").click();
        tab("Steps");
        button("delay").click();
        assertThat(step("steps[2]")).containsText("1h");
        page.keyboard().type("@");
        assertThat(page.locator("#diagram")).hasClass(having("stale"));
        assertThat(step("steps[2]")).containsText("1h");
        page.keyboard().press("Backspace");
        page.keyboard().type("3d");
        assertThat(step("steps[2]")).containsText("3d");

        page.keyboard().press("Escape");
        page.keyboard().press("Tab");
        assertThat(page.locator("#source textarea")).not().isFocused();
        List<String> asked = new ArrayList<>();
        page.onDialog(dialog -> {
            asked.add(dialog.type());
            dialog.dismiss();
        });
        link("Overview").click();
        page.waitForCondition(() -> asked.contains("beforeunload"));

        rest.deploy(source.replace("log: b", "log: c"));
        button("Deploy").click();
        assertThat(page.locator("#outcome")).containsText("admin has deployed version 2");
        button("Deploy over it").click();
        assertThat(page.locator("#outcome")).containsText("Deployed as version 3.");
        assertThat(rest.get("/api/workflows/" + name).text("source"))
                .isEqualTo(source.replace("a\n  - log: b\n", """
                        a
                              - create: %s
                                values:
                                  note: null
                          - log: b
                          - delay: 3d
                        """.formatted(name)));
    }

    @Test
    void theAuthorAnswersForTheWorldAndOnlyALiveRunWrites() {
        db.execute("create table " + name + " (note text)");
        rest.deploy("""
                workflow: %s
                input: {source: string}
                vars: {reply: null, vote: null}
                steps:
                  - {http: partner, path: /asked-by-the-debugger, into: reply}
                  - {task: "%s", form: {agreed: bool}, into: vote}
                  - create: %s
                    values: {note: "${source} ${reply.body} ${vote.agreed}"}
                """.formatted(name, MARKUP, name));
        open("author", "/console/editor?workflow=" + name);
        tab("Debug");
        page.locator("#debug-inputs textarea").fill(MARKUP);

        button("Run").click();
        button("Step").click();
        page.getByLabel("Its answer").fill("{\"body\": 7}");
        pictures("debugger-answer");
        button("Answer").click();
        button("Continue").click();
        assertThat(page.locator(".awaited")).containsText(MARKUP);
        page.getByLabel("Yes").check();
        button("Answer").click();
        button("Continue").click();
        assertThat(page.locator("#events")).containsText(MARKUP + " 7 true");
        assertThat(page.locator("main img")).hasCount(0);
        assertThat(db.count(name)).isZero();

        button("New run").click();
        assertThat(button("Run")).isVisible();
        write("workflow: %s\nsteps: [{create: %s, values: {note: live}}]".formatted(name, name));
        assertThat(page.locator("#debug-inputs textarea")).hasCount(0);
        page.getByLabel("Run live").check();
        button("Run").click();
        button("Continue").click();
        assertThat(page.locator("#standing")).containsText("completed");
        assertThat(db.column("select note from " + name)).containsExactly("live");
        assertThat(page.getByLabel("Run live")).not().isChecked();
    }

    @Test
    void aWorkflowsPagesShowMarkupAsTextCompareItsVersionsAndStartIt() {
        String source = """
                workflow: %s
                description: "%s"
                input: {amount: decimal}
                steps:
                  - log: "%s ${amount}"
                """.formatted(name, MARKUP, MARKUP);
        rest.deploy(source);
        rest.deploy(source + "  - receive: paid\n");
        assertThat(rest.get("/console/editor?version=1&workflow=" + name)
                        .expect(200)
                        .body())
                .as("the version that a deployment may put aside unasked")
                .contains("value=\"" + name + "/1\"");
        open("admin", "/console/workflows?after=" + name.substring(0, name.length() - 1));
        pictures("workflows");

        link(name).click();
        assertThat(step("steps[0]")).containsText(MARKUP);
        assertThat(page.locator("main img")).hasCount(0);
        button("Deactivate").click();
        assertThat(link("Start an instance")).hasCount(0);
        rest.post("/api/workflows/" + name + "/instances", "{}").expect(409);
        button("Activate").click();
        assertThat(link("Start an instance")).isVisible();
        pictures("workflow");
        link("Changes").click();
        assertThat(page.locator("ins")).hasText("- receive: paid");
        assertThat(page.locator("main img")).hasCount(0);
        pictures("difference");

        page.navigate("/console/workflows/" + name + "/start");
        expectStatus(422);
        page.getByLabel("amount").fill("much");
        button("Start").click();
        assertThat(page.locator(".problem")).containsText("Enter a number such as 1200 or 12.50");
        pictures("start");
        page.getByLabel("amount").fill("19.90");
        button("Start").click();
        page.waitForURL("**/console/instances/*");
        assertThat(rest.logs(page.url().replaceAll(".*/", ""))).containsExactly(MARKUP + " 19.90");
    }

    @Test
    void othersThanAuthorsReadDefinitionsButNeitherCheckDeployNorDebug() {
        rest.deploy("{workflow: " + name + ", steps: [{log: a}]}");
        String workflow = "/console/workflows/" + name;

        assertThat(rest.as("viewer").get(workflow).expect(200).body()).contains("{log: a}");
        for (String action : List.of("/start", "/activate", "/deactivate")) {
            rest.as("viewer").post(workflow + action, "").expect(403);
        }
        for (String role : List.of("viewer", "client", "operator")) {
            for (String page : List.of("", "/palette/tables", "/palette/columns")) {
                rest.as(role).get("/console/editor" + page).expect(403);
            }
            for (String action : List.of("check", "deploy", "palette/insert", "debug", "debug/1/step")) {
                rest.as(role).post("/console/editor/" + action, "").expect(403);
            }
        }
    }

    /** With a name and tables of this test's own. */
    private String example(String file) throws IOException {
        return Files.readString(EXAMPLE.resolve(file))
                .replace("escalate-issue", name)
                .replaceAll("(table|references|created:|get:|create:) (issue|follow_up)", "$1 " + name + "_$2");
    }

    private void write(String source) {
        page.locator("#source").click();
        page.keyboard().press("ControlOrMeta+a");
        page.keyboard().insertText(source);
    }

    private void tab(String label) {
        page.locator(".tabs").getByText(label).click();
    }

    private Locator step(String path) {
        return page.locator(".node[data-path='" + path + "']");
    }

    private static Pattern having(String style) {
        return Pattern.compile("\\b" + style + "\\b");
    }

    /** They take seconds, so they are made only for whoever asks to look. */
    private void pictures(String file) {
        if (Boolean.getBoolean("lockstep.screenshots")) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
            screenshot(file + "-dark");
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
            screenshot(file);
        }
    }
}
