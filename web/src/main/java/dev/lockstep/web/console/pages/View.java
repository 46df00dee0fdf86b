package dev.lockstep.web.console.pages;

import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A template and its parameters, for a resource to return. Any template may also ask for {@code Visit visit}. */
public final class View {
    private final String template;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();

    private View(String template) {
        this.template = template;
    }

    /** The name is the path beneath {@code src/main/jte}, without the ending. */
    public static View of(String template) {
        return new View(template + ".jte");
    }

    /** Ends a form's post, so that reloading repeats nothing. The page at that path shows the notice once. */
    public static Response redirect(String path, String notice) {
        return Response.fromResponse(redirect(path))
                .header("Set-Cookie", Notices.cookie(notice))
                .build();
    }

    /** The address stays relative, which is right behind any proxy. */
    public static Response redirect(String path) {
        return Response.status(Response.Status.SEE_OTHER)
                .header("Location", URI.create(path).toASCIIString())
                .build();
    }

    public View with(String name, @Nullable Object value) {
        parameters.put(name, value);
        return this;
    }

    public Response status(int status) {
        return Response.status(status).entity(this).build();
    }

    String template() {
        return template;
    }

    Map<String, @Nullable Object> parameters() {
        return parameters;
    }
}
