package dev.lockstep.launcher.folder;

import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The installed files. Nothing is written here at run time, so many nodes and users can share them. */
public record Distribution(Path home) {
    public static Distribution current() {
        String home = System.getProperty("lockstep.home");
        if (home == null) {
            throw new Refusal("The system property lockstep.home is not set. Run bin/lockstep, which sets it.");
        }
        return new Distribution(Path.of(home));
    }

    public Path wildfly() {
        return home.resolve("wildfly");
    }

    public Path postgres() {
        return home.resolve("postgres");
    }

    public Path datasourceScript() {
        return home.resolve("cli/21-datasource.cli");
    }

    /** One of the CLI scripts for a farm. */
    public String script(String name) throws IOException {
        return Files.readString(home.resolve("cli/farm").resolve(name));
    }

    /** WildFly's configuration with all CLI scripts applied. */
    public Path configuration() {
        return wildfly().resolve("standalone/configuration/lockstep.xml");
    }
}
