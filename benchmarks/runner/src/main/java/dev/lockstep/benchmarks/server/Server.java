package dev.lockstep.benchmarks.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Monitor;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The checkout's distribution on an empty data folder, with its defaults and {@code pg_stat_statements}. */
public final class Server implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final String password = UUID.randomUUID().toString();
    private final Path checkout;
    private final Path data;
    private final int portOffset;
    private final List<String> options;
    private volatile @Nullable Process launcher;
    private @Nullable String jdbcUrl;
    private double secondsToStart;

    public Server(Path checkout, int portOffset, List<String> options) throws IOException {
        this.checkout = checkout;
        this.portOffset = portOffset;
        this.options = options;
        // Not in the system's temporary folder, which may be in memory and so make commits free.
        data = checkout.resolve("benchmarks/target/data");
        if (Files.exists(data)) {
            PathUtils.deleteDirectory(data);
        }
        Files.createDirectories(data.getParent());
    }

    public void start() throws Exception {
        var arguments = new ArrayList<>(List.of("serve", "--port-offset", Integer.toString(portOffset)));
        arguments.add("--postgres-setting=shared_preload_libraries=pg_stat_statements");
        arguments.addAll(options);
        Path console = data.resolveSibling("launcher.log");
        long begin = System.nanoTime();
        Process started = lockstep(arguments)
                .redirectErrorStream(true)
                .redirectOutput(console.toFile())
                .start();
        launcher = started;
        await("The server's start", () -> {
            if (!started.isAlive()) {
                throw new IllegalStateException("The server ended:\n" + Files.readString(console));
            }
            return Files.readString(console).contains("is ready");
        });
        secondsToStart = (System.nanoTime() - begin) / 1e9;
    }

    /** How long the latest start took. */
    public double secondsToStart() {
        return secondsToStart;
    }

    /** Deploys the step beans and the driver, unless they are there. */
    public void deployArchive() throws Exception {
        Path archive = data.resolve("deployments/benchmarks.war");
        if (!Files.exists(archive)) {
            deploy("mdb-queues");
            Path draft =
                    Files.copy(checkout.resolve("benchmarks/archive/target/benchmarks.war"), data.resolve("draft"));
            Files.move(draft, archive, ATOMIC_MOVE);
        }
        Path failed = Path.of(archive + ".failed");
        await("The archive's deployment", () -> {
            if (Files.exists(failed)) {
                throw new IllegalStateException("The archive was not deployed: " + Files.readString(failed));
            }
            return Files.exists(Path.of(archive + ".deployed"));
        });
    }

    /** Deploys the resource {@code workflows/NAME.yaml}. */
    public void deploy(String workflow) throws IOException {
        try (Rest rest = rest()) {
            byte[] definition = IOUtils.resourceToByteArray("/workflows/" + workflow + ".yaml");
            rest.post("/api/workflows", "application/yaml", definition).expectSuccess();
        }
    }

    public Rest rest() throws IOException {
        return new Rest(8080 + portOffset, password);
    }

    /** With the superuser's login in it. */
    public synchronized String jdbcUrl() throws IOException {
        if (jdbcUrl == null) {
            Process command = lockstep(List.of("db-url", "--json"))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            JsonNode login = Rest.JSON.readTree(command.getInputStream());
            jdbcUrl = "%s?user=%s&password=%s"
                    .formatted(
                            login.required("jdbcUrl").asText(),
                            login.required("user").asText(),
                            URLEncoder.encode(login.required("password").asText(), UTF_8));
        }
        return jdbcUrl;
    }

    public Connection connect() throws IOException, SQLException {
        return DriverManager.getConnection(jdbcUrl());
    }

    public Monitor monitor() throws IOException, SQLException {
        return new Monitor(connect());
    }

    public ProcessHandle launcher() {
        return Objects.requireNonNull(launcher).toHandle();
    }

    public ProcessHandle wildfly() {
        return launcher()
                .children()
                .filter(child -> child.info().command().orElse("").endsWith("/java"))
                .findFirst()
                .orElseThrow();
    }

    public void checkInvariants() throws IOException {
        try (Rest rest = rest()) {
            JsonNode report = rest.get("/api/doctor").json();
            Check.equal("The doctor's " + report, true, report.path("ok").asBoolean());
        }
    }

    /** Stops it. It can be started again. */
    @Override
    public void close() {
        Process running = launcher;
        if (running != null) {
            running.destroy();
            running.onExit().join();
        }
    }

    private ProcessBuilder lockstep(List<String> arguments) {
        var command = new ProcessBuilder(checkout.resolve("standalone-config/target/lockstep/bin/lockstep")
                .toString());
        command.command().addAll(arguments);
        // The user's own settings could point the load at a real database.
        command.environment().keySet().removeIf(name -> name.startsWith("LOCKSTEP_"));
        command.environment().put("LOCKSTEP_DATA", data.toString());
        command.environment().put("LOCKSTEP_ADMIN_PASSWORD", password);
        return command;
    }

    private static void await(String what, Callable<Boolean> done) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!done.call()) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException(what + " took more than " + PATIENCE.toSeconds() + " s.");
            }
            Thread.sleep(50);
        }
    }
}
