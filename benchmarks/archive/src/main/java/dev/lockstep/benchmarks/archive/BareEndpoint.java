package dev.lockstep.benchmarks.archive;

import dev.lockstep.benchmarks.driver.Business;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;

/** The least that a logged-in call can do durably: it takes the body of a start, and inserts one row. */
@Stateless
@Path("rows")
public class BareEndpoint {
    @ApplicationPath("bare")
    public static class Root extends Application {}

    public static class Request {
        public String key = "";
        public Map<String, Object> input = Map.of();
    }

    @Resource(lookup = "java:/jdbc/Lockstep")
    DataSource database;

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_JSON)
    public Map<String, String> insert(Request request) throws SQLException {
        try (var connection = database.getConnection()) {
            Business.insertRow(connection, request.key, 1);
        }
        return Map.of("key", request.key, "status", "completed");
    }
}
