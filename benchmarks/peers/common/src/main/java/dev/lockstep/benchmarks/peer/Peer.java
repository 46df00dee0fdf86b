package dev.lockstep.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.lockstep.benchmarks.driver.Contender;
import dev.lockstep.benchmarks.driver.Driver;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.driver.Workload;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Another engine, embedded in the clients' JVM. */
public interface Peer extends Contender, AutoCloseable {
    @Override
    void close();

    /**
     * Each line of the input has plans, separated by commas. They run on a new engine in the database {@code peer}, and
     * the last one's figures are printed, with an empty line after them. The JVM ends with the input, or at a failure,
     * whatever threads the engine has.
     */
    static void serve(BiFunction<DataSource, Workload, Peer> engines) throws Exception {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace(System.err);
            System.exit(1);
        });
        PrintStream answers = System.out;
        System.setOut(System.err);
        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            List<Plan> plans = Stream.of(line.split(","))
                    .map(plan -> Plan.parse(List.of(plan.split(" "))))
                    .toList();
            answers.println((run(plans, engines) + "\n").stripLeading());
        }
        System.exit(0);
    }

    private static Figures run(List<Plan> plans, BiFunction<DataSource, Workload, Peer> engines) throws Exception {
        var database = new PGSimpleDataSource();
        database.setUrl(System.getenv("PEER_DB_URL"));
        database.setDatabaseName("peer");
        var config = new HikariConfig();
        config.setDataSource(database);
        config.setMaximumPoolSize(32);
        config.setConnectionTimeout(120_000);
        var threads = Executors.newCachedThreadPool();
        try (var monitor = new Monitor(database.getConnection());
                var pool = new HikariDataSource(config);
                Peer engine = engines.apply(pool, plans.get(0).workload())) {
            var figures = new Figures();
            for (Plan plan : plans) {
                figures = new Driver(plan, engine, monitor, threads).run();
            }
            return figures;
        } finally {
            threads.shutdown();
        }
    }
}
