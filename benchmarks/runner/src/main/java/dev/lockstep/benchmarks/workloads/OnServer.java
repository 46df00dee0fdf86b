package dev.lockstep.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Driver;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.runner.Engine;
import dev.lockstep.benchmarks.server.Server;
import java.util.Map;
import java.util.concurrent.Executors;

/** Runs a plan on the server: from inside it, or over HTTP. */
final class OnServer {
    private OnServer() {}

    static Figures run(Engine engine, Plan plan, Server server) throws Exception {
        prepare(server);
        if (engine == Engine.BARE) {
            return overHttp(plan, server);
        }
        String workflow = (plan.workload().isTimer() ? Workload.TIMERS : plan.workload()).label();
        server.deploy(workflow);
        Figures figures = engine == Engine.JAVA ? inside(plan, server) : overHttp(plan, server);
        if (plan.repeats() > 0) {
            Histories.check(server, workflow, acts(plan.workload()));
        }
        return figures;
    }

    /** The step beans, and the table that definitions name. */
    static void prepare(Server server) throws Exception {
        server.deployArchive();
        try (var database = server.monitor()) {
            Business.emptyTable(database);
        }
    }

    private static Map<String, Integer> acts(Workload workload) {
        return switch (workload) {
            case STRAIGHT, STRAIGHT_BEAN -> Map.of("call", Workload.STEPS);
            case TWO_STEP, TWO_STEP_BEAN -> Map.of("call", 2);
            case DURABLE_STEPS -> Map.of("create", Workload.STEPS, "call", 1);
            case DURABLE_STEPS_BEAN -> Map.of("call", Workload.STEPS + 1);
            default -> Map.of("call", 1);
        };
    }

    private static Figures inside(Plan plan, Server server) throws Exception {
        try (var rest = server.rest()) {
            byte[] words = String.join("\n", plan.words()).getBytes(UTF_8);
            return Figures.parse(
                    rest.post("/benchmarks/driver", "text/plain", words).expectSuccess());
        }
    }

    private static Figures overHttp(Plan plan, Server server) throws Exception {
        var threads = Executors.newCachedThreadPool();
        try (var database = server.monitor();
                var contender = new RestContender(server)) {
            return new Driver(plan, contender, database, threads).run();
        } finally {
            threads.shutdown();
        }
    }
}
