package dev.lockstep.launcher.farm;

import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.PrivateFiles;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.users.Passwords;
import dev.lockstep.users.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Changes who may log in, to HTTP and the broker, on every node. */
public record Users(SharedTables tables) {
    public static final String ADMIN = "admin";
    public static final String ADMIN_PASSWORD_VARIABLE = "LOCKSTEP_ADMIN_PASSWORD";
    public static final List<String> ROLES = List.of("viewer", "client", "operator", "author", "admin");

    /** HTTP Basic cannot carry a colon in a name. */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_.@+-]{0,127}");

    private static final Pattern GROUP = Pattern.compile("[\\p{L}\\p{N}][^\\p{Cc}]{0,127}");

    public Map<String, User> all() throws SQLException {
        return User.readAll(tables.connection());
    }

    /** False when the name is taken. */
    public boolean add(User user) throws SQLException {
        if (!NAME.matcher(user.name()).matches()) {
            throw new Refusal(
                    "A user's name starts with a letter or a digit, and has up to 128 of those and of '_.@+-'.");
        }
        check(user.roles(), user.groups());
        return tables.update(
                "INSERT INTO lockstep_farm.login VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                user.name(),
                user.passwordHash(),
                user.roles().toArray(String[]::new),
                user.groups().toArray(String[]::new));
    }

    public void setPassword(String name, String hash) throws SQLException {
        requireFound(
                name, tables.update("UPDATE lockstep_farm.login SET password_hash = ? WHERE name = ?", hash, name));
    }

    public void setRights(String name, List<String> roles, List<String> groups) throws SQLException {
        check(roles, groups);
        if (name.equals(ADMIN) && !roles.contains(ADMIN)) {
            throw new Refusal("The user admin must keep the role admin.");
        }
        requireFound(
                name,
                tables.update(
                        "UPDATE lockstep_farm.login SET roles = ?, groups = ? WHERE name = ?",
                        roles.toArray(String[]::new),
                        groups.toArray(String[]::new),
                        name));
    }

    public void remove(String name) throws SQLException {
        if (name.equals(ADMIN)) {
            throw new Refusal(
                    "The user admin cannot be removed. Change its password with `lockstep user passwd admin`.");
        }
        requireFound(name, tables.update("DELETE FROM lockstep_farm.login WHERE name = ?", name));
    }

    /** Makes sure of the user admin at a start, and tells where its password is. Only the variable changes it. */
    public String setUpAdmin(DataFolder folder, @Nullable String given) throws SQLException, IOException {
        if (given != null && !given.isEmpty()) {
            User admin = all().get(ADMIN);
            if (admin == null || !Passwords.matches(given, admin.passwordHash())) {
                String hash = Passwords.hash(given, Passwords.SLOW);
                if (!addAdmin(hash)) {
                    setPassword(ADMIN, hash);
                }
            }
            return "in " + ADMIN_PASSWORD_VARIABLE;
        }
        Path file = folder.adminPassword();
        if (!all().containsKey(ADMIN)) {
            boolean generated = !Files.exists(file);
            String password = PrivateFiles.keep(file, PrivateFiles::newPassword);
            if (!addAdmin(Passwords.hash(password, generated ? Passwords.QUICK : Passwords.SLOW)) && generated) {
                Files.delete(file);
            }
        }
        String hash = Objects.requireNonNull(all().get(ADMIN)).passwordHash();
        return Files.exists(file) && Passwords.matches(PrivateFiles.read(file).strip(), hash)
                ? "in " + file
                : "as set earlier; `lockstep user passwd admin` sets another";
    }

    private boolean addAdmin(String hash) throws SQLException {
        return add(new User(ADMIN, hash, ROLES, List.of()));
    }

    private static void check(List<String> roles, List<String> groups) {
        for (String role : roles) {
            if (!ROLES.contains(role)) {
                throw new Refusal(
                        "'%s' is not a role. The roles are %s. For a group of people who do tasks, use --group."
                                .formatted(role, String.join(", ", ROLES)));
            }
        }
        for (String group : groups) {
            if (ROLES.contains(group)) {
                throw new Refusal(
                        "The group '%s' would give the role of that name. Use --role for that.".formatted(group));
            }
            if (!GROUP.matcher(group).matches()) {
                throw new Refusal(
                        "A group's name starts with a letter or a digit, and has up to 128 characters on one line.");
            }
        }
    }

    private static void requireFound(String name, boolean found) {
        if (!found) {
            throw new Refusal("There is no user '%s'. `lockstep user list` shows who there is.".formatted(name));
        }
    }
}
