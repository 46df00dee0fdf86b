package dev.lockstep.launcher.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @Test
    void anOptionWinsOverTheEnvironmentAndThatOverTheFile() {
        var file = Map.of(Settings.LOCK_WAIT, "1s");
        var both = new Settings(file, Map.of("LOCKSTEP_LOCK_WAIT", "2s"));

        assertThat(new Settings(Map.of(), Map.of()).forEngine()).containsEntry(Settings.LOCK_WAIT, "PT5S");
        assertThat(new Settings(file, Map.of()).forEngine()).containsEntry(Settings.LOCK_WAIT, "PT1S");
        assertThat(both.forEngine()).containsEntry(Settings.LOCK_WAIT, "PT2S");
        both.set(Settings.LOCK_WAIT, "250ms");
        assertThat(both.forEngine()).containsEntry(Settings.LOCK_WAIT, "PT0.25S");
    }

    @Test
    void headersComeFromTheFileAndTheEnvironmentEachOnce() {
        var settings = new Settings(
                Map.of("lockstep.endpoints.pay-eu.headers.Authorization", "old"),
                Map.of(
                        "LOCKSTEP_ENDPOINTS_PAY_EU_HEADERS_AUTHORIZATION", "new",
                        "LOCKSTEP_ENDPOINTS_PAY_EU_HEADERS_X_API_KEY", "key"));
        settings.setUrl(Settings.ENDPOINTS, "pay-eu", "https://example.com/pay");

        assertThat(settings.forEngine())
                .containsOnly(
                        entry("lockstep.endpoints.pay-eu.url", "https://example.com/pay"),
                        entry("lockstep.endpoints.pay-eu.headers.Authorization", "new"),
                        entry("lockstep.endpoints.pay-eu.headers.X-API-KEY", "key"),
                        entry(Settings.DATASOURCES, ""),
                        entry(Settings.LOCK_WAIT, "PT5S"));
    }

    @Test
    void theEngineLearnsTheNamesOfDatasourcesButNoLogins() {
        var settings = new Settings(
                Map.of(
                        "lockstep.datasources.bank.url", "jdbc:postgresql://db/bank",
                        "lockstep.datasources.bank.password", "secret",
                        "lockstep.db.password", "secret"),
                Map.of());
        settings.setUrl(Settings.DATASOURCES, "shop", "jdbc:postgresql://db/shop?password=secret");

        assertThat(settings.forEngine())
                .containsOnly(entry(Settings.DATASOURCES, "bank,shop"), entry(Settings.LOCK_WAIT, "PT5S"));
    }

    @Test
    void aFileFromAWindowsEditorReadsLikeAnyOther(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("lockstep.properties"), "\uFEFFa=café\r\nb=2\r\n");

        assertThat(PrivateFiles.readProperties(file)).containsOnly(entry("a", "café"), entry("b", "2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "soon", "0s"})
    void aLockWaitThatIsNoDurationIsRefused(String wait) {
        var settings = new Settings(Map.of(Settings.LOCK_WAIT, wait), Map.of());

        assertThatThrownBy(settings::forEngine).hasMessageContaining("like 5s");
    }

    @Test
    void anUnknownLockingAndAnExpiryThatAPauseWouldReachAreRefused() {
        assertThatThrownBy(new Settings(Map.of(Settings.LOCKING, "hopeful"), Map.of())::forEngine)
                .hasMessageContaining("pessimistic or optimistic");
        assertThatThrownBy(new Settings(Map.of(Settings.LOCK_EXPIRY, "90ms"), Map.of())::forEngine)
                .hasMessageContaining("from 2s");
    }

    @ParameterizedTest
    @ValueSource(strings = {"example.com", "ftp://example.com", "https://ann:secret@example.com", "http://a b"})
    void anEndpointNeedsAnHttpUrlWithoutALogin(String url) {
        var settings = new Settings(Map.of("lockstep.endpoints.pay.url", url), Map.of());

        assertThatThrownBy(settings::forEngine).hasMessageContaining("'pay'").hasMessageNotContaining("secret");
    }

    @Test
    void aDatasourceWithoutANameIsRefused() {
        var settings = new Settings(Map.of(), Map.of());

        assertThatThrownBy(() -> settings.setUrl(Settings.DATASOURCES, "jdbc:postgresql://db/shop?user", "ann"))
                .hasMessageContaining("NAME=URL");
    }
}
