package dev.lockstep.web.console.editor;

import dev.lockstep.core.language.Definition;
import dev.lockstep.runtime.beans.StepBeans;
import dev.lockstep.runtime.data.Datasources;
import dev.lockstep.runtime.definitions.DefinitionStore;
import dev.lockstep.runtime.definitions.Deployments;
import dev.lockstep.runtime.definitions.Versions;
import dev.lockstep.runtime.definitions.Versions.Version;
import dev.lockstep.runtime.definitions.Workflow;
import dev.lockstep.web.api.Parameters;
import dev.lockstep.web.api.Roles;
import dev.lockstep.web.console.pages.Form;
import dev.lockstep.web.console.pages.View;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.SecurityContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens, checks and deploys a text. A post is answered with the parts of the page that change. */
@Path("/editor")
@ApplicationScoped
@RolesAllowed({Roles.AUTHOR, Roles.ADMIN})
public class EditorPage {
    private static final String BLANK = """
            workflow: my-workflow
            input:
              name: string
            steps:
              - log: Hello, ${name}
            """;

    @Inject
    Deployments deployments;

    @Inject
    DefinitionStore store;

    @Inject
    Versions versions;

    @Inject
    StepBeans beans;

    @Inject
    Datasources datasources;

    @GET
    public View open(@QueryParam("workflow") @Nullable String name, @QueryParam("version") @Nullable String version) {
        View page = View.of("editor/page")
                .with("beans", beans.names().stream().sorted().toList())
                .with("datasources", datasources.names());
        if (name == null) {
            return page.with("source", BLANK);
        }
        Workflow workflow = store.workflow(name);
        int number = version == null ? workflow.version() : Parameters.number("version", version);
        return page.with("source", store.version(name, number).source().replaceFirst("^\uFEFF", ""))
                .with("name", name)
                .with("version", number)
                .with("seen", seen(name, number));
    }

    @POST
    @Path("check")
    public View check(InputStream in) throws IOException {
        Form form = Form.read(in);
        return View.of("editor/checked")
                .with("draft", Draft.of(form.text("draft.source"), deployments))
                .with("form", form);
    }

    /** Asks first if that would put aside a version which this editor has not seen. */
    @POST
    @Path("deploy")
    public View deploy(@Context SecurityContext caller, InputStream in) throws IOException {
        Form form = Form.read(in);
        Definition definition = deployments.check(form.text("draft.source"));
        for (Version newest : versions.newest(List.of(definition.name()))) {
            String standing = seen(newest.workflow(), newest.number());
            if (!standing.equals(form.text("draft.seen")) && !standing.equals(form.text("draft.over"))) {
                return View.of("editor/unseen").with("newest", newest).with("over", standing);
            }
        }
        DefinitionStore.Stored stored =
                deployments.deploy(definition, caller.getUserPrincipal().getName());
        return View.of("editor/deployed")
                .with("stored", stored)
                .with("seen", seen(definition.name(), stored.workflow().version()));
    }

    private static String seen(String workflow, int version) {
        return workflow + "/" + version;
    }
}
