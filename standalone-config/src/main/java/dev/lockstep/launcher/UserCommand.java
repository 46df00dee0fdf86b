package dev.lockstep.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.launcher.farm.SharedTables;
import dev.lockstep.launcher.farm.Users;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.users.Passwords;
import dev.lockstep.users.User;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "Manages who may log in, on every node of a data folder's database.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "A password is read from LOCKSTEP_USER_PASSWORD, the terminal, or a line of standard input.")
final class UserCommand {
    private static final String PASSWORD_VARIABLE = "LOCKSTEP_USER_PASSWORD";
    private static final int LONGEST_PASSWORD = 1024;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    static final class Rights {
        @Option(
                names = "--role",
                required = true,
                split = ",",
                paramLabel = "ROLE",
                description = "viewer, client, operator, author or admin.")
        List<String> roles = new ArrayList<>();

        @Option(names = "--group", split = ",", paramLabel = "GROUP", description = "A group that tasks are given to.")
        List<String> groups = new ArrayList<>();
    }

    private interface Work {
        void on(Users users) throws SQLException;
    }

    @Command(description = "Adds a user.")
    void add(@Parameters(paramLabel = "NAME") String name, @Mixin Rights rights, @Mixin CommonOptions common)
            throws IOException, InterruptedException {
        var user = new User(name, newHash(), rights.roles, rights.groups);
        change(common, name, "added", users -> {
            if (!users.add(user)) {
                throw new Refusal(
                        "The user '%s' exists. Change it with `lockstep user passwd` or `set`.".formatted(name));
            }
        });
    }

    @Command(description = "Changes a user's password.")
    void passwd(@Parameters(paramLabel = "NAME") String name, @Mixin CommonOptions common)
            throws IOException, InterruptedException {
        String hash = newHash();
        change(common, name, "changed", users -> users.setPassword(name, hash));
        if (name.equals(Users.ADMIN)) {
            Files.deleteIfExists(new DataFolder(common.data).adminPassword());
        }
    }

    @Command(description = "Replaces a user's roles and groups.")
    void set(@Parameters(paramLabel = "NAME") String name, @Mixin Rights rights, @Mixin CommonOptions common)
            throws IOException, InterruptedException {
        change(common, name, "changed", users -> users.setRights(name, rights.roles, rights.groups));
    }

    @Command(description = "Removes a user.")
    void remove(@Parameters(paramLabel = "NAME") String name, @Mixin CommonOptions common)
            throws IOException, InterruptedException {
        change(common, name, "removed", users -> users.remove(name));
    }

    @Command(description = "Lists the users.")
    void list(@Mixin CommonOptions common) throws IOException, InterruptedException {
        use(common, users -> {
            Collection<User> all = users.all().values();
            common.answer(
                    all.stream().map(UserCommand::line).collect(Collectors.joining("\n")),
                    all.stream()
                            .map(user -> Map.of("name", user.name(), "roles", user.roles(), "groups", user.groups()))
                            .toList());
        });
    }

    private static String line(User user) {
        return "%-20s roles: %s".formatted(user.name(), String.join(", ", user.roles()))
                + (user.groups().isEmpty() ? "" : "; groups: " + String.join(", ", user.groups()));
    }

    private static void change(CommonOptions common, String name, String done, Work work)
            throws IOException, InterruptedException {
        use(common, work);
        common.answer("The user %s was %s.".formatted(name, done), Map.of("user", name, done, true));
    }

    private static void use(CommonOptions common, Work work) throws IOException, InterruptedException {
        FolderDatabase.use(common.data, database -> {
            try (var tables = SharedTables.open(database)) {
                work.on(new Users(tables));
            }
        });
    }

    private static String newHash() throws IOException {
        String password = password();
        if (password.isEmpty() || password.length() > LONGEST_PASSWORD) {
            throw new Refusal("Give a password of 1 to %d characters: at the terminal, on standard input, or in %s."
                    .formatted(LONGEST_PASSWORD, PASSWORD_VARIABLE));
        }
        return Passwords.hash(password, Passwords.SLOW);
    }

    private static String password() throws IOException {
        String given = System.getenv(PASSWORD_VARIABLE);
        if (given != null) {
            return given;
        }
        Optional<Console> terminal = Optional.ofNullable(System.console());
        if (terminal.isEmpty()) {
            String text = new String(System.in.readNBytes(8 * LONGEST_PASSWORD), UTF_8);
            return text.replaceFirst("^\uFEFF", "").lines().findFirst().orElse("");
        }
        char[] typed = terminal.get().readPassword("Password: ");
        if (typed != null && !Arrays.equals(typed, terminal.get().readPassword("Again: "))) {
            throw new Refusal("The two passwords differ. Nothing was changed.");
        }
        return typed == null ? "" : new String(typed);
    }
}
