package dev.lockstep.benchmarks.peer;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.lockstep.benchmarks.driver.Contender;
import dev.lockstep.benchmarks.driver.Driver;
import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.driver.Workload;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Runs one plan on the database {@code peer}, prints the figures and ends the JVM, whatever threads the engine has. */
public final class Peer {
    private Peer() {}

    public static void run(String[] words, BiFunction<DataSource, Workload, Contender> engine) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace(System.err);
            System.exit(1);
        });
        Plan plan = Plan.parse(List.of(words));
        var database = new PGSimpleDataSource();
        database.setUrl(System.getenv("PEER_DB_URL"));
        database.setDatabaseName("peer");
        var config = new HikariConfig();
        config.setDataSource(database);
        config.setMaximumPoolSize(32);
        config.setConnectionTimeout(120_000);
        try (var monitor = new Monitor(database.getConnection())) {
            Contender contender = engine.apply(new HikariDataSource(config), plan.workload());
            System.out.println(new Driver(plan, contender, monitor, Executors.newCachedThreadPool()).run());
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        System.exit(0);
    }
}
