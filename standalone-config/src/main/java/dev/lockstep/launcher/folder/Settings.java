package dev.lockstep.launcher.folder;

import dev.lockstep.core.values.Durations;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The node's MicroProfile Config properties. An option wins over the environment, and the environment over the data
 * folder's lockstep.properties.
 */
public final class Settings {
    public static final String LOCK_WAIT = "lockstep.lock-wait";
    public static final String LOCKING = "lockstep.locking";
    public static final String LOCK_EXPIRY = "lockstep.lock-expiry";
    public static final String DB = "lockstep.db";
    public static final String DATASOURCES = "lockstep.datasources";
    public static final String ENDPOINTS = "lockstep.endpoints";

    private static final Pattern KEY = Pattern.compile("[\\w%][\\w.-]{0,199}");
    private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w-]{0,62}");

    private final Map<String, String> file;
    private final Map<String, String> environment;
    private final Map<String, String> options = new TreeMap<>();

    public Settings(Map<String, String> file, Map<String, String> environment) {
        for (String key : file.keySet()) {
            if (!KEY.matcher(key).matches()) {
                throw new Refusal("lockstep.properties has a line that is not NAME=VALUE, with a name of letters,"
                        + " digits, '.', '-' and '_'.");
            }
        }
        this.file = file;
        this.environment = environment;
    }

    public static Settings of(DataFolder folder) throws IOException {
        return new Settings(PrivateFiles.readProperties(folder.settings()), System.getenv());
    }

    /** MicroProfile's name for a property in the environment, which WildFly's expressions use too. */
    public static String variable(String key) {
        return key.replaceAll("[^A-Za-z0-9]", "_").toUpperCase(Locale.ROOT);
    }

    /** Null stands for an option that was not given. */
    public void set(String key, @Nullable String value) {
        if (value != null) {
            options.put(key, value);
        }
    }

    /** Sets the URL of a datasource or an endpoint. */
    public void setUrl(String group, String name, String url) {
        set(group + "." + checked(name) + ".url", url);
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(options.get(key))
                .or(() -> Optional.ofNullable(environment.get(variable(key))))
                .or(() -> Optional.ofNullable(file.get(key)));
    }

    /** The datasources or endpoints, each with its URL. */
    public Map<String, String> urls(String group) {
        var urls = new TreeMap<String, String>();
        var url = Pattern.compile(Pattern.quote(group) + "\\.([^.]+)\\.url");
        for (var source : List.of(file, options)) {
            source.keySet().stream()
                    .map(url::matcher)
                    .filter(key -> key.matches())
                    .forEach(key ->
                            urls.put(checked(key.group(1)), get(key.group()).orElseThrow()));
        }
        return urls;
    }

    /** What the engine reads. The datasources' logins are not in it: only WildFly needs those. */
    public Map<String, String> forEngine() {
        var all = new TreeMap<String, String>();
        for (var source : List.of(file, options)) {
            source.keySet().forEach(key -> all.put(key, get(key).orElseThrow()));
        }
        all.keySet().removeIf(key -> key.startsWith(DATASOURCES) || key.startsWith(DB + "."));
        all.put(DATASOURCES, String.join(",", urls(DATASOURCES).keySet()));
        all.put(LOCK_WAIT, duration("lock wait", get(LOCK_WAIT).orElse("5s")).toString());
        get(LOCKING).ifPresent(mode -> all.put(LOCKING, locking(mode.strip())));
        get(LOCK_EXPIRY).ifPresent(text -> all.put(LOCK_EXPIRY, lockExpiry(text).toString()));
        urls(ENDPOINTS).forEach((name, url) -> {
            requireHttp(name, url);
            addHeadersFromEnvironment(ENDPOINTS + "." + name + ".headers.", all);
        });
        return all;
    }

    /** A variable's name cannot hold '-', and a header's name hardly ever holds '_'. */
    private void addHeadersFromEnvironment(String prefix, Map<String, String> all) {
        String variables = variable(prefix);
        environment.forEach((name, value) -> {
            if (name.startsWith(variables) && all.keySet().stream().noneMatch(key -> name.equals(variable(key)))) {
                all.put(prefix + name.substring(variables.length()).replace('_', '-'), value);
            }
        });
    }

    private static String locking(String mode) {
        if (!Set.of("pessimistic", "optimistic").contains(mode)) {
            throw new Refusal("The locking is pessimistic or optimistic, not '%s'.".formatted(mode));
        }
        return mode;
    }

    /** Any shorter, and a pause for garbage collection would pass for a freeze. */
    private static Duration lockExpiry(String text) {
        Duration expiry = duration("lock expiry", text);
        if (expiry.compareTo(Duration.ofSeconds(2)) < 0 || expiry.compareTo(Duration.ofDays(1)) > 0) {
            throw new Refusal("The lock expiry must be from 2s to 24h.");
        }
        return expiry;
    }

    private static Duration duration(String what, String given) {
        String text = given.strip();
        String mend = "The %s '%s' is not a positive duration. Write it like 5s or 250ms.".formatted(what, text);
        Duration wait;
        try {
            wait = Durations.parse(text);
        } catch (RuntimeException e) {
            throw new Refusal(mend, e);
        }
        if (wait.toMillis() <= 0) {
            throw new Refusal(mend);
        }
        return wait;
    }

    private static String checked(String name) {
        if (!NAME.matcher(name).matches()) {
            // It is not shown, as it may be the front of a URL with a password in it.
            throw new Refusal("A datasource or an endpoint is given as NAME=URL. The name starts with a letter, and"
                    + " has up to 63 letters, digits, '-' and '_'.");
        }
        return name;
    }

    private static void requireHttp(String name, String url) {
        String mend =
                "The endpoint '%s' needs a URL like https://example.com/api, with no login in it.".formatted(name);
        try {
            var uri = new URI(url);
            if (!url.matches("(?i)https?://.*") || uri.getHost() == null || uri.getUserInfo() != null) {
                throw new Refusal(mend);
            }
        } catch (URISyntaxException e) {
            throw new Refusal(mend, e);
        }
    }
}
