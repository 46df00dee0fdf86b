package dev.lockstep.web.console.pages;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;

/** Styles and scripts. An address changes with its file, so a browser may keep the file for good. */
@ApplicationScoped
public class Assets {
    private final Map<String, String> addresses = new ConcurrentHashMap<>();

    @Inject
    ServletContext context;

    @WebFilter({"/assets/*", "/webjars/*"})
    public static class Caching extends HttpFilter {
        private static final long serialVersionUID = 1L;

        @Override
        protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
                throws IOException, ServletException {
            boolean versioned =
                    request.getQueryString() != null || request.getRequestURI().startsWith("/webjars/");
            // Every build gives its files the same date, so a browser cannot ask whether one has changed.
            response.setHeader("Cache-Control", versioned ? "public, max-age=31536000, immutable" : "no-store");
            response.setHeader("X-Content-Type-Options", "nosniff");
            chain.doFilter(request, response);
        }
    }

    public String address(String name) {
        return addresses.computeIfAbsent("/assets/" + name, path -> path + "?v=" + checksum(path));
    }

    private String checksum(String path) {
        try (InputStream in = Objects.requireNonNull(context.getResourceAsStream(path), path)) {
            CRC32 sum = new CRC32();
            sum.update(in.readAllBytes());
            return Long.toHexString(sum.getValue());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
