package dev.lockstep.it.beans;

import dev.lockstep.api.Instance;
import dev.lockstep.api.Recipient;
import dev.lockstep.api.WorkflowException;
import dev.lockstep.api.Workflows;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;
import java.math.BigDecimal;
import java.util.Map;

/** An application that calls {@link Workflows}, and tells the test in a few words what came of it. */
@Path("/{workflow}/{key}")
@RequestScoped
public class Callers {
    @Inject
    Workflows workflows;

    @Inject
    Desk desk;

    @ApplicationPath("/")
    public static class Api extends Application {}

    public record Order(BigDecimal total) {}

    @POST
    public String call(
            @PathParam("workflow") String workflow,
            @PathParam("key") String key,
            @QueryParam("transaction") String ending,
            String what) {
        return ending == null ? attempt(workflows, workflow, key, what) : desk.call(workflow, key, what, ending);
    }

    /** JSON-B leaves a null out, and Jackson writes it. */
    @GET
    @Produces(MediaType.APPLICATION_JSON)
    public Order blank() {
        return new Order(null);
    }

    static String attempt(Workflows workflows, String workflow, String key, String what) {
        try {
            return switch (what) {
                case "start" -> describe(workflows.start(workflow, key, new Order(new BigDecimal("19.90"))));
                case "start otherwise" -> describe(workflows.start(workflow, key, Map.of("total", 1)));
                case "start wrongly" -> describe(workflows.start(workflow, key, Map.of("total", "much")));
                case "pay" -> pay(workflows, Recipient.key(workflow, key));
                case "pay by correlation" -> pay(workflows, Recipient.correlation(key));
                case "pay by id" -> pay(workflows, Recipient.instance(key));
                default -> throw new IllegalArgumentException(what);
            };
        } catch (WorkflowException e) {
            return e.getClass().getSimpleName() + ": " + e.getMessage();
        }
    }

    private static String pay(Workflows workflows, Recipient to) {
        return workflows
                .send(to, "paid", new Order(new BigDecimal("0.10")), "payment of " + to)
                .map(Callers::describe)
                .orElse("stored");
    }

    private static String describe(Instance instance) {
        return instance.status() + " " + instance.output();
    }
}
