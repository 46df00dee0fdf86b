package dev.lockstep.launcher.remote;

import dev.lockstep.launcher.farm.Users;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.LastServed;
import dev.lockstep.launcher.folder.PrivateFiles;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.launcher.terminal.Variables;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How a subcommand finds a running server, and logs in to it. No option takes a password: others can see those. */
final class ServerOptions {
    static final String PASSWORD_VARIABLE = "LOCKSTEP_PASSWORD";

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server. Default: LOCKSTEP_URL, or where the data folder was last served.",
            order = 90)
    @Nullable
    String url;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            description =
                    "Default: LOCKSTEP_USER, or admin. The password comes from LOCKSTEP_PASSWORD, the data folder or a prompt.",
            order = 91)
    @Nullable
    String user;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "A local server's data folder. Default: LOCKSTEP_DATA, or ./data.",
            order = 92)
    @Nullable
    String data;

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    Client client() throws IOException {
        var folder = new DataFolder(Path.of(given(data, "LOCKSTEP_DATA").orElse("data")));
        Optional<String> named = given(url, "LOCKSTEP_URL");
        String server = checked(named.isPresent() ? named.get() : served(folder));
        String name = given(user, "LOCKSTEP_USER").orElse(Users.ADMIN);
        if (name.contains(":")) {
            throw new Refusal("--user takes a name alone. Put the password in " + PASSWORD_VARIABLE + ".");
        }
        return new Client(server, name, password(folder, server, name));
    }

    private String password(DataFolder folder, String server, String name) throws IOException {
        boolean admin = name.equals(Users.ADMIN);
        Optional<String> set = variable(PASSWORD_VARIABLE)
                .or(() -> admin ? variable(Users.ADMIN_PASSWORD_VARIABLE) : Optional.empty());
        if (set.isPresent()) {
            return set.get();
        }
        // A folder's password goes to that folder's server, and to no other.
        if (admin
                && Files.exists(folder.adminPassword())
                && Files.exists(LastServed.file(folder))
                && checked(served(folder)).equals(server)) {
            return PrivateFiles.read(folder.adminPassword()).strip();
        }
        return Optional.ofNullable(System.console())
                .map(terminal -> terminal.readPassword("Password of %s at %s: ", name, server))
                .map(String::new)
                .orElseThrow(() ->
                        new Refusal("Set %s to the password of %s at %s.".formatted(PASSWORD_VARIABLE, name, server)));
    }

    private static String served(DataFolder folder) throws IOException {
        if (!Files.exists(LastServed.file(folder))) {
            throw new Refusal(
                    "%s has never been served. Run `lockstep serve` first, or name a data folder with --data or a server with --url."
                            .formatted(folder.root()));
        }
        return LastServed.read(folder).url().toString();
    }

    /** The refusal does not repeat the URL, which may have a password in it. */
    private static String checked(String url) {
        try {
            if (url.matches("https?://[^@?#]+") && new URI(url).getHost() != null && new URI(url).getPort() < 1 << 16) {
                return url.replaceFirst("(/api|/console)?/?$", "");
            }
        } catch (URISyntaxException e) {
            throw malformed();
        }
        throw malformed();
    }

    private static Refusal malformed() {
        return new Refusal("--url must be like http://127.0.0.1:8080, with no user or password in it.");
    }

    private Optional<String> given(@Nullable String option, String variable) {
        return Optional.ofNullable(option).or(() -> variable(variable));
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(((Variables) command.root().userObject()).variable(name));
    }
}
