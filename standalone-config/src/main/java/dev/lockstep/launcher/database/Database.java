package dev.lockstep.launcher.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.launcher.process.Refusal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** A PostgreSQL database and a login. The JDBC URL holds no login, since drivers and libraries log URLs. */
public record Database(String url, String user, String password) {
    private static final Set<String> KNOWN_TO_LIBPQ = Set.of("sslmode", "sslrootcert", "sslcert", "sslkey");

    /** A user or password that is not given is taken from the URL. */
    public static Database of(String what, String url, @Nullable String user, @Nullable String password) {
        String[] parts = url.split("\\?", 2);
        if (parts[0].contains("@") || !parts[0].matches("jdbc:postgresql://[^/]+/[^/]+") || parse(url) == null) {
            throw new Refusal(
                    "The URL of %s must be like jdbc:postgresql://HOST:PORT/DATABASE?user=USER.".formatted(what));
        }
        var kept = new StringJoiner("&", parts[0] + "?", "").setEmptyValue(parts[0]);
        for (String parameter : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
            String value = URLDecoder.decode(parameter.substring(parameter.indexOf('=') + 1), UTF_8);
            if (parameter.startsWith("user=")) {
                user = Objects.requireNonNullElse(user, value);
            } else if (parameter.startsWith("password=")) {
                password = Objects.requireNonNullElse(password, value);
            } else {
                kept.add(parameter);
            }
        }
        return new Database(
                kept.toString(),
                Objects.requireNonNullElse(user, "lockstep"),
                Objects.requireNonNullElse(password, ""));
    }

    /** Another database of the same server, with the same login. */
    public Database sibling(String name) {
        return new Database(url.replaceFirst("^(jdbc:postgresql://[^/]+/)[^?]+", "$1" + encode(name)), user, password);
    }

    public boolean sharesServerWith(Database other) {
        return url.split("/", -1)[2].equals(other.url.split("/", -1)[2]);
    }

    public Connection connect() throws SQLException {
        var properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("password", password);
        properties.setProperty("currentSchema", "public");
        properties.setProperty("loginTimeout", "10");
        return DriverManager.getConnection(url, properties);
    }

    /** The URL for psql and other libpq programs, with the password in it. */
    public String libpqUrl(boolean setSearchPath) {
        Properties parsed = Objects.requireNonNull(parse(url));
        List<String> parameters = new ArrayList<>();
        KNOWN_TO_LIBPQ.stream()
                .sorted()
                .filter(parsed::containsKey)
                .forEach(name -> parameters.add(name + "=" + encode(parsed.getProperty(name))));
        if (setSearchPath) {
            parameters.add("options=" + encode("-csearch_path=public"));
        }
        return "postgresql://%s%s@%s/%s%s"
                .formatted(
                        encode(user),
                        password.isEmpty() ? "" : ":" + encode(password),
                        url.split("/", -1)[2],
                        encode(parsed.getProperty("PGDBNAME")),
                        parameters.isEmpty() ? "" : "?" + String.join("&", parameters));
    }

    /** Safe to show: without the password, and without parameters, which may hold a key's. */
    @Override
    public String toString() {
        return url.split("\\?", 2)[0];
    }

    private static @Nullable Properties parse(String url) {
        return Driver.parseURL(url, null);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
