package dev.lockstep.web.api;

import dev.lockstep.runtime.engine.Refusal;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.ext.Provider;

/** A browser sends a remembered login with any site's form. This refuses the changes that other sites ask for. */
@Provider
public class SameSiteOnly implements ContainerRequestFilter {

    @Override
    public void filter(ContainerRequestContext request) {
        if (request.getMethod().equals("GET")) {
            return;
        }
        String site = request.getHeaderString("Sec-Fetch-Site");
        String origin = request.getHeaderString("Origin");
        // Browsers name the site only to HTTPS and loopback addresses, and the origin to all.
        boolean foreign = site != null
                ? !site.equals("same-origin")
                : origin != null && !origin.endsWith("://" + request.getHeaderString("Host"));
        if (foreign) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, "A page of another site cannot change anything here.");
        }
    }
}
