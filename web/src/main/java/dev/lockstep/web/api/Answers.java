package dev.lockstep.web.api;

import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.engine.Result;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.storage.Document;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;

/** JSON answers. The engine's own writer makes them, so that numbers stay exact. */
final class Answers {
    private Answers() {}

    static Response ok(Object value) {
        return json(200, value).build();
    }

    static Response.ResponseBuilder json(int status, Object value) {
        return Response.status(status).type(MediaType.APPLICATION_JSON_TYPE).entity(Json.bytes(value));
    }

    static Response.ResponseBuilder instance(int status, InstanceView view) {
        return json(status, view.toValue())
                .header(HttpHeaders.ETAG, "\"" + view.instance().revision() + "\"");
    }

    static Response queued(String request) {
        return json(202, Document.of("id", request).and("status", "queued").toMap())
                .header(HttpHeaders.LOCATION, "/api/requests/" + request)
                .header("Preference-Applied", Parameters.RESPOND_ASYNC)
                .build();
    }

    /** 200 with the instance, or 202 for what was only stored. */
    static Response of(Result result) {
        InstanceView view = result.view();
        return (view == null ? json(202, result.toValue()) : instance(200, view)).build();
    }
}
