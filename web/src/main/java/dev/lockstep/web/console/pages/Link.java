package dev.lockstep.web.console.pages;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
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
        return value == null
                ? this
                : new Link(href + (href.contains("?") ? "&" : "?") + encode(name) + "=" + encode(value));
    }

    /** Adds a search's parameters, without the empty ones and without its place in the list. */
    public Link filteredBy(Map<String, ? extends @Nullable Object> filter) {
        StringBuilder query = new StringBuilder();
        filter.forEach((name, given) -> {
            for (Object value : given instanceof List<?> several ? several : Collections.singletonList(given)) {
                if (value != null && !value.equals("") && !name.equals("after")) {
                    query.append('&').append(encode(name)).append('=').append(encode(value));
                }
            }
        });
        return query.isEmpty() ? this : new Link(href + "?" + query.substring(1));
    }

    private static String encode(Object value) {
        return URLEncoder.encode(value.toString(), StandardCharsets.UTF_8).replace("+", "%20");
    }
}
