package dev.lockstep.web.console.pages;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.inject.Inject;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** Turns a {@link View} into HTML, and gives every answer the console's headers. */
@Provider
public class Rendering implements ContainerResponseFilter {
    /** No inline script or style, and nothing from another site. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; "
            + "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private static final TemplateEngine TEMPLATES =
            TemplateEngine.createPrecompiled(null, ContentType.Html, Rendering.class.getClassLoader());

    @Inject
    Assets assets;

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
        MultivaluedMap<String, Object> headers = response.getHeaders();
        headers.putSingle("Content-Security-Policy", POLICY);
        headers.putSingle("X-Content-Type-Options", "nosniff");
        headers.putSingle("Referrer-Policy", "same-origin");
        headers.putSingle(HttpHeaders.CACHE_CONTROL, "no-store");
        if (response.getEntity() instanceof View view) {
            Visit visit = visit(request);
            if (visit.notice() != null) {
                headers.add(HttpHeaders.SET_COOKIE, Notices.SHOWN);
            }
            StringOutput html = new StringOutput();
            TEMPLATES.render(view.template(), view.with("visit", visit).parameters(), html);
            response.setEntity(
                    html.toString().getBytes(StandardCharsets.UTF_8),
                    new Annotation[0],
                    MediaType.TEXT_HTML_TYPE.withCharset("UTF-8"));
        }
    }

    private Visit visit(ContainerRequestContext request) {
        SecurityContext caller = request.getSecurityContext();
        URI uri = request.getUriInfo().getRequestUri();
        // A refresh in another tab must not take the notice away.
        boolean refresh = request.getHeaderString("HX-Request") != null;
        return new Visit(
                caller.getUserPrincipal().getName(),
                caller::isUserInRole,
                uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()),
                refresh ? null : Notices.read(request.getCookies()),
                assets);
    }
}
