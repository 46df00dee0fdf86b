package dev.lockstep.launcher.folder;

import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** How a data folder was last served, so that the other subcommands need only be told the folder. */
public record LastServed(URI url, Database database, boolean embedded) {
    public static Path file(DataFolder folder) {
        return folder.root().resolve("last-served.properties");
    }

    public static LastServed read(DataFolder folder) throws IOException {
        Path file = file(folder);
        if (!Files.exists(file)) {
            throw new Refusal(
                    "%s has never been served. Run `lockstep serve` first, or name another folder with --data."
                            .formatted(folder.root()));
        }
        Map<String, String> values = PrivateFiles.readProperties(file);
        return new LastServed(
                URI.create(value(values, "url")),
                new Database(value(values, "db.url"), value(values, "db.user"), value(values, "db.password")),
                Boolean.parseBoolean(value(values, "db.embedded")));
    }

    public void write(DataFolder folder) throws IOException {
        PrivateFiles.writeProperties(
                file(folder),
                "Written at each start, for the other subcommands. Changing it has no effect on the server.",
                Map.of(
                        "url", url.toString(),
                        "db.url", database.url(),
                        "db.user", database.user(),
                        "db.password", database.password(),
                        "db.embedded", String.valueOf(embedded)));
    }

    private static String value(Map<String, String> values, String key) {
        return Objects.requireNonNull(values.get(key), () -> "last-served.properties lacks " + key + ". Delete it.");
    }
}
