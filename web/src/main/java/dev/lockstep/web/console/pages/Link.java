package dev.lockstep.web.console.pages;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** An address in the console, with whatever people have named encoded. */
public record Link(String href) {

    /** {@code to("workflows", name)} is {@code /console/workflows/NAME}. */
    public static Link to(Object... segments) {
        StringBuilder path = new StringBuilder("/console");
        for (Object segment : segments) {
            path.append('/').append(encode(segment));
        }
        return new Link(path.toString());
    }

    /** Adds a query parameter, unless it is null. */
    public Link and(String name, @Nullable Object value) {
        return value == null ? this : new Link(href + (href.contains("?") ? "&" : "?") + name + "=" + encode(value));
    }

    private static String encode(Object value) {
        return URLEncoder.encode(value.toString(), StandardCharsets.UTF_8).replace("+", "%20");
    }
}
