package dev.lockstep.it.farm;

import dev.lockstep.api.WorkflowStep;
import dev.lockstep.api.Workflows;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Application;
import java.sql.SQLException;
import javax.sql.DataSource;

/** An application that starts an instance, and then writes a row in the same transaction. */
@Path("/{workflow}")
@Stateless
public class Clerk {
    @Inject
    Workflows workflows;

    @Resource
    DataSource database;

    @ApplicationPath("/")
    public static class Api extends Application {}

    @POST
    public String file(@PathParam("workflow") String workflow) throws SQLException, InterruptedException {
        String id = workflows.start(workflow, "k", null).id();
        // The others arrive while the key is taken and not yet committed.
        Thread.sleep(100);
        try (var connection = database.getConnection();
                var insert = connection.prepareStatement("insert into " + workflow + " (what) values (?)")) {
            insert.setString(1, id);
            insert.execute();
        }
        return id;
    }

    @WorkflowStep("ponder")
    public void ponder(long millis) throws InterruptedException {
        Thread.sleep(millis);
    }
}
