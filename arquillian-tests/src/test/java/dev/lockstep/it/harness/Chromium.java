package dev.lockstep.it.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The one browser of all test classes: the Chromium on PATH. None is ever downloaded. */
final class Chromium {
    private static Browser browser;

    private Chromium() {}

    /** Skips the test when there is no browser, unless the build requires one. */
    static synchronized Browser get() {
        if (browser == null) {
            Optional<Path> program = onPath();
            if (program.isEmpty() && Boolean.getBoolean("lockstep.browser-required")) {
                throw new IllegalStateException("There is no chromium on PATH, and this build allows no skip.");
            }
            assumeTrue(program.isPresent(), "There is no chromium on PATH.");
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(program.get())
                            .setArgs(List.of("--no-proxy-server")));
            Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
        }
        return browser;
    }

    private static Optional<Path> onPath() {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder ->
                        List.of("chromium", "chromium-browser").stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
