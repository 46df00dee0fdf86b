package dev.lockstep.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/**
 * The base of tests that use the shared server's console in a browser. A test fails if a script fails, if the content
 * security policy blocks anything, or if a request fails whose status it has not {@linkplain #expectStatus expected}.
 */
public abstract class BrowserTest extends ServerTest {
    private final List<BrowserContext> windows = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();

    /** htmx logs these two for a refresh that is under way when its page is left. */
    private final List<String> expected = new ArrayList<>(List.of("htmx:sendAbort", "htmx:afterRequest"));

    /** The page that {@link #open} gave last. */
    protected Page page;

    /** A window of its own, logged in as {@code admin} or as the user who has that one role. */
    protected Page open(String user, String path) {
        BrowserContext window = Chromium.get()
                .newContext(new Browser.NewContextOptions()
                        .setBaseURL(server.url())
                        .setHttpCredentials(user, Server.PASSWORD)
                        .setViewportSize(1360, 900));
        windows.add(window);
        window.setDefaultTimeout((double) Await.PATIENCE.toMillis());
        PlaywrightAssertions.setDefaultAssertionTimeout((double) Await.PATIENCE.toMillis());
        window.onWebError(error -> errors.add(error.error()));
        window.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text() + " at " + message.location());
            }
        });
        page = window.newPage();
        page.navigate(path);
        return page;
    }

    /** The browser logs an answer such as 422 as an error, even when it is the right one. */
    protected void expectStatus(int status) {
        expected.add("responded with a status of " + status);
    }

    protected Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    protected Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Saves the whole page as {@code target/screenshots/NAME.png}. */
    protected void screenshot(String name) {
        page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setPath(Path.of("target", "screenshots", name + ".png")));
    }

    @AfterEach
    protected void theBrowserLoggedNoError() {
        List<String> seen = List.copyOf(errors);
        windows.forEach(BrowserContext::close);
        assertThat(seen)
                .filteredOn(error -> expected.stream().noneMatch(error::contains))
                .isEmpty();
    }
}
