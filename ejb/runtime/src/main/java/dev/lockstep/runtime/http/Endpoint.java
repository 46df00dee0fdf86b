package dev.lockstep.runtime.http;

import dev.lockstep.core.values.BadValue;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A place that workflows may call. Its URL and headers can hold secrets, so no message shows them. */
final class Endpoint {
    private static final String PREFIX = "lockstep.endpoints.";
    private static final Pattern URL_SETTING = Pattern.compile("lockstep\\.endpoints\\.(.+)\\.url");

    private final String base;
    private final @Nullable String query;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Endpoint(String name, String url, Map<String, String> givenHeaders) {
        URI uri = parse(name, url);
        base = uri.getScheme().toLowerCase(Locale.ROOT) + "://"
                + uri.getRawAuthority().replaceFirst(".*@", "") + uri.getRawPath();
        query = uri.getRawQuery();
        if (uri.getUserInfo() != null) {
            // The JDK's client would drop the user and password without a word.
            byte[] login = uri.getUserInfo().getBytes(StandardCharsets.UTF_8);
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        givenHeaders.forEach((header, value) -> headers.put(checked(name, header, value), value));
    }

    /**
     * From {@code lockstep.endpoints.NAME.url} and {@code lockstep.endpoints.NAME.headers.HEADER}. One that is set up
     * wrongly is logged, and throws {@link BadValue} when it is asked for: the others work all the same.
     */
    static Map<String, Supplier<Endpoint>> all(
            Iterable<String> settingNames, Function<String, @Nullable String> settings) {
        Set<String> names = new TreeSet<>();
        settingNames.forEach(names::add);
        Map<String, Supplier<Endpoint>> endpoints = new HashMap<>();
        for (String setting : names) {
            Matcher url = URL_SETTING.matcher(setting);
            if (url.matches() && !setting.contains(".headers.")) {
                String name = url.group(1);
                endpoints.put(
                        name, read(name, String.valueOf(settings.apply(setting)), headersOf(name, names, settings)));
            }
        }
        return Map.copyOf(endpoints);
    }

    private static Supplier<Endpoint> read(String name, String url, Map<String, String> headers) {
        try {
            Endpoint endpoint = new Endpoint(name, url, headers);
            return () -> endpoint;
        } catch (BadValue wrong) {
            Logger.getLogger(Endpoint.class).error(wrong.getMessage());
            return () -> {
                throw wrong;
            };
        }
    }

    /** Scheme, host and path, as configured. */
    String base() {
        return base;
    }

    @Nullable
    String query() {
        return query;
    }

    /** Their names are compared without case. */
    Map<String, String> headers() {
        return headers;
    }

    private static Map<String, String> headersOf(
            String name, Set<String> settingNames, Function<String, @Nullable String> settings) {
        // An environment variable can spell neither a dot nor a dash, and reads back with dots for both.
        Pattern header = Pattern.compile(
                Pattern.quote((PREFIX + name).replace('-', '.')) + "\\.headers\\.(.+)", Pattern.CASE_INSENSITIVE);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String setting : settingNames) {
            Matcher match = header.matcher(setting.replace('-', '.'));
            String value = match.matches() ? settings.apply(setting) : null;
            if (value != null) {
                headers.put(match.group(1).replace('.', '-'), value.strip());
            }
        }
        return headers;
    }

    private static URI parse(String name, String url) {
        String wrong = PREFIX + name + ".url must be an http or https URL with a host, and no #fragment.";
        try {
            URI uri = new URI(url.strip());
            boolean web = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
            if (!web || uri.getHost() == null || uri.getRawFragment() != null) {
                throw new BadValue(wrong);
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new BadValue(wrong + " " + e.getReason() + " at position " + e.getIndex() + ".");
        }
    }

    @SuppressWarnings("UnusedException") // It quotes the secret.
    private static String checked(String name, String header, String value) {
        try {
            HttpRequest.newBuilder().header(header, value);
            return header;
        } catch (IllegalArgumentException e) {
            throw new BadValue(PREFIX + name + ".headers." + header
                    + " cannot be sent: the HTTP client sets that header, or the value has a line break.");
        }
    }
}
