package dev.lockstep.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts a step's path and query beneath an endpoint's base URL. Both may come from users' data. */
final class Urls {
    static final int LONGEST = 16 * 1024;

    /** What cannot stand in a path as it is. An escape that the author wrote stays. */
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9\\-._~!$&'()*+,=:@/%]|%(?![0-9A-Fa-f]{2})");

    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?![0-9A-Fa-f]{2})|\\+");

    /** Two dots as a segment, also as servers read it that drop ";parameters" and spaces, or take "\" for "/". */
    private static final Pattern UPWARDS = Pattern.compile("(?:^|[/\\\\])\\s?\\.\\.[.\\s]*+(?:$|[/\\\\;?#\\x00])");

    private static final Pattern ABSOLUTE = Pattern.compile("^(?:[A-Za-z][A-Za-z0-9+.-]*+:)?[/\\\\]{2}");
    private static final int MOST_DECODINGS = 4;

    private Urls() {}

    static URI of(Endpoint endpoint, String path, Map<String, @Nullable Object> query) {
        StringJoiner parameters = new StringJoiner("&", "?", "").setEmptyValue("");
        if (endpoint.query() != null) {
            parameters.add(endpoint.query());
        }
        query.forEach((name, given) -> {
            for (Object value : given instanceof List<?> several ? several : Collections.singletonList(given)) {
                if (value != null) {
                    parameters.add(encode(name) + "=" + encode(Values.text(value)));
                }
            }
        });
        if (path.length() + parameters.length() > LONGEST) {
            throw new BadValue("The path and query are longer than the limit of " + LONGEST
                    + " characters. Send large data in the body.");
        }
        return URI.create(join(endpoint.base(), path) + parameters);
    }

    private static String join(String base, String path) {
        if (path.isEmpty()) {
            return base;
        }
        if (path.indexOf('?') >= 0) {
            throw new BadValue("The path " + Values.quote(path)
                    + " has a '?'. Put parameters under 'query', or write a question mark as %3F.");
        }
        checkStaysBeneath(path);
        String escaped = UNSAFE.matcher(path).replaceAll(unsafe -> Matcher.quoteReplacement(encode(unsafe.group())));
        return base.replaceFirst("/$", "") + (escaped.startsWith("/") ? "" : "/") + escaped;
    }

    /** Proxies and servers may each decode the path once, so it must be harmless however often that is. */
    private static void checkStaysBeneath(String path) {
        String reading = path;
        for (int i = 0; i < MOST_DECODINGS; i++) {
            String plain = Normalizer.normalize(reading, Normalizer.Form.NFKC);
            if (UPWARDS.matcher(plain).find() || ABSOLUTE.matcher(plain).find()) {
                break;
            }
            String decoded =
                    URLDecoder.decode(STRAY_PERCENT.matcher(reading).replaceAll(stray -> encode(stray.group())), UTF_8);
            if (decoded.equals(reading)) {
                return;
            }
            reading = decoded;
        }
        throw new BadValue("The path " + Values.quote(path)
                + " could leave the endpoint's base URL. Write a path beneath it, without '..' or a host.");
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
