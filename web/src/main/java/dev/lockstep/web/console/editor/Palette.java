package dev.lockstep.web.console.editor;

import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.data.Column;
import dev.lockstep.runtime.data.TableList;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Form;
import dev.lockstep.web.console.pages.View;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an author can pick from, and the edit that puts a pick into the text. */
@Path("/editor/palette")
@ApplicationScoped
@RolesAllowed({Roles.AUTHOR, Roles.ADMIN})
public class Palette {
    @Inject
    TableList tables;

    @GET
    @Path("tables")
    public View tables(@QueryParam("datasource") @Nullable String datasource) {
        return View.of("editor/tables")
                .with("datasource", Parameters.given(datasource))
                .with("names", tables.names(Parameters.given(datasource)));
    }

    @GET
    @Path("columns")
    public View columns(
            @QueryParam("datasource") @Nullable String datasource,
            @QueryParam("table") @DefaultValue("") String table) {
        return View.of("editor/columns")
                .with("datasource", Parameters.given(datasource))
                .with("table", tables.table(Parameters.given(datasource), table));
    }

    @POST
    @Path("insert")
    public Response insert(InputStream in) throws IOException {
        Form form = Form.read(in);
        Insertion.Edit edit = Insertion.of(
                snippet(form),
                form.text("draft.source"),
                Parameters.number("line", form.text("line")),
                Parameters.number("column", form.text("column")));
        Document answer =
                Document.of("line", (long) edit.line()).and("text", edit.text()).and("step", edit.step());
        return Response.ok(Json.bytes(answer.toMap()), MediaType.APPLICATION_JSON)
                .build();
    }

    private Snippet snippet(Form form) {
        String kind = form.text("kind");
        String subject = form.given("subject");
        if (subject == null) {
            return Snippet.of(kind);
        }
        String datasource = form.given("datasource");
        List<String> columns = !kind.equals("create")
                ? List.of()
                : tables.table(datasource, subject).columns().values().stream()
                        .filter(column -> column.required() && !column.generated())
                        .map(Column::name)
                        .toList();
        return Snippet.on(kind, subject, datasource, columns);
    }
}
