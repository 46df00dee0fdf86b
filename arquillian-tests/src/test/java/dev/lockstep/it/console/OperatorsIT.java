package dev.lockstep.it.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.lockstep.it.harness.BrowserTest;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OperatorsIT extends BrowserTest {
    private final String name = unique("console");

    @Test
    void anOperatorFindsAFaultedInstanceAndRetriesItWithAMendedVariable() {
        deployShares();
        String id = rest.start(name, Map.of("order", "A-17", "parts", 0)).id();
        rest.start(name, Map.of("order", "A-18", "parts", 2));
        rest.awaitStatus(id, "faulted");

        open("operator", "/console/instances");
        page.getByLabel("Workflow").fill(name);
        page.getByLabel("Status").selectOption("faulted");
        button("Search").click();
        assertThat(page).hasURL(server.url() + "/console/instances?workflow=" + name + "&status=faulted");
        assertThat(page.locator("tbody tr")).hasCount(1);
        link("A-17").click();
        page.waitForURL("**/instances/" + id);
        assertThat(page.locator("#situation")).containsText("Failed at divide");
        assertThat(page.locator(".node.failed")).hasCount(1);

        expectStatus(422);
        button("Retry…").click();
        dialog().getByLabel("Set variables").fill("{parts: 4}");
        dialog().getByLabel("Reason").fill("Four guests");
        button("Retry").click();
        assertThat(dialog()).containsText("The variables cannot be read");
        assertThat(dialog().getByLabel("Reason")).hasValue("Four guests");
        dialog().getByLabel("Set variables").fill("{\"parts\": 4}");
        button("Retry").click();

        assertThat(page.locator("#situation")).containsText("The message paid");
        assertThat(page.locator("#history")).containsText("retry by operator Four guests (set parts)");
        assertThat(page.locator("#variables")).containsText("12345678901234567.890");
        assertThat(rest.instance(id).at("variables.share")).isEqualTo(25L);
    }

    @Test
    void aPageFollowsItsInstanceButKeepsTheFocusAndWhatIsBeingTyped() {
        deployShares();
        String id = rest.start(name, Map.of("order", "A-19", "parts", 2)).id();
        rest.awaitStatus(id, "waiting");
        open("operator", "/console/instances/" + id);

        button("Send message…").click();
        dialog().getByLabel("Body").fill("half a thou");
        rest.post("/api/instances/" + id + "/suspend").expect(200, 202);
        rest.awaitStatus(id, "suspended");
        page.evaluate("""
                () => new Promise(asked => document.addEventListener("htmx:beforeRequest", () => asked()))
                """);
        assertThat(dialog().getByLabel("Body")).hasValue("half a thou");
        assertThat(dialog().getByLabel("Body")).isFocused();
        page.keyboard().press("Escape");

        assertThat(page.locator("#status")).hasText("suspended");
        assertThat(button("Send message…")).isFocused();
    }

    @Test
    void aGroupOfFaultsIsRetriedAfterADryRun() {
        deployShares();
        String first = rest.start(name, Map.of("order", "B-1", "parts", 0)).id();
        String second = rest.start(name, Map.of("order", "B-2", "parts", 0)).id();
        rest.awaitStatus(first, "faulted");
        rest.awaitStatus(second, "faulted");

        open("operator", "/console/faults");
        page.locator(".faults li", new Page.LocatorOptions().setHasText("in " + name + " v1"))
                .getByText("Retry all…")
                .click();
        page.getByLabel("Set variables").fill("{\"parts\": 5}");
        button("Do a dry run").click();
        assertThat(page.locator("#status")).hasText("completed");
        assertThat(page.locator("#done")).hasText("2");
        assertThat(rest.instance(first).text("status")).isEqualTo("faulted");
        button("Retry all that match now").click();

        assertThat(rest.awaitStatus(first, "waiting").at("variables.share")).isEqualTo(20L);
        assertThat(rest.awaitStatus(second, "waiting").at("variables.share")).isEqualTo(20L);
    }

    @Test
    void aTaskIsClaimedAndCompletedAndAWrongFieldLosesNothing() {
        rest.deploy("""
                workflow: %1$s
                vars: {answer: null}
                steps:
                  - task: Approve %1$s
                    form: {approved: bool, amount: decimal, note: string, days: {type: int, default: 3}}
                    into: answer
                """.formatted(name));
        String id = rest.start(name).id();
        rest.awaitStatus(id, "waiting");

        expectStatus(422);
        open("client", "/console");
        link("Approve " + name).click();
        page.getByLabel("note").fill("Café,\ntwo lines");
        button("Claim").click();
        assertThat(page.locator("main")).containsText("claimed by client");
        page.getByLabel("Yes").check();
        page.getByLabel("amount").fill("a lot");
        button("Complete").click();
        assertThat(page.locator(".problem")).containsText("Enter a number such as 1200 or 12.50");
        assertThat(page.getByLabel("amount")).hasAttribute("aria-invalid", "true");
        page.getByLabel("amount").fill("12.50");
        button("Complete").click();

        assertThat(page.locator("main")).containsText("The task is completed.");
        assertThat(rest.awaitStatus(id, "completed").map("variables.answer"))
                .containsEntry("approved", true)
                .containsEntry("amount", new BigDecimal("12.50"))
                .containsEntry("note", "Café,\ntwo lines")
                .containsEntry("days", 3L)
                .containsEntry("by", "client");
    }

    private void deployShares() {
        rest.deploy("workflow: " + name + "\n" + """
                input: {order: string, parts: int}
                key: ${order}
                vars: {share: 0, exact: 12345678901234567.890}
                steps:
                  - id: divide
                    set: {share: '${100 / parts}'}
                  - receive: paid
                """);
    }

    private Locator dialog() {
        return page.locator("dialog[open]");
    }
}
