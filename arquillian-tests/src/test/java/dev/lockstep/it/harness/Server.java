package dev.lockstep.it.harness;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.launcher.database.EmbeddedPostgres;
import dev.lockstep.launcher.farm.SharedTables;
import dev.lockstep.launcher.farm.Users;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.LastServed;
import dev.lockstep.launcher.process.Ports;
import dev.lockstep.launcher.process.Tether;
import dev.lockstep.launcher.wildfly.WildFly;
import dev.lockstep.users.Passwords;
import dev.lockstep.users.User;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real node, run by {@code lockstep serve} on a fresh data folder under target/servers and on free ports. */
public final class Server implements AutoCloseable {
    /** Of admin, and of the users viewer, client, operator and author, who each have the role of that name. */
    public static final String PASSWORD = "pa$$word-for-tests";

    private final DataFolder folder;
    private final Ports ports = Scratch.ports();
    private final List<String> options = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private Process launcher;
    private Tether tether;
    private volatile HttpClient http;

    public Server(String name) {
        folder = Unchecked.get(() -> DataFolder.open(Scratch.folder(name)));
        environment.put("LOCKSTEP_DATA", folder.root().toString());
        environment.put(Users.ADMIN_PASSWORD_VARIABLE, PASSWORD);
    }

    public Server options(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    public Server environment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Joins the two nodes' embedded brokers. Each is given the same list, as users would. */
    public void clusterWith(Server other) {
        for (Server node : List.of(this, other)) {
            node.options("--peer=127.0.0.1:" + ports.broker(), "--peer=127.0.0.1:" + other.ports.broker());
        }
    }

    /** Sends a signal such as STOP or CONT to the launcher and WildFly, as if to their machine. */
    public void signal(String name) {
        var kill = new ProcessBuilder(
                "/bin/sh", "-c", "kill -" + name + " " + wildfly().pid() + " " + launcher.pid());
        assertThat(Unchecked.get(() -> kill.start().waitFor())).isZero();
    }

    /** Returns when the launcher says that it is ready. One that is running may still be getting over an earlier test. */
    public Server start() {
        if (isRunning()) {
            Await.eventually(() -> rest().get("/api/health").expect(200));
            return this;
        }
        var arguments = new ArrayList<>(List.of("serve", "--port-offset", String.valueOf(ports.offset())));
        arguments.addAll(options);
        Unchecked.run(() -> {
            releaseTether();
            launcher = Lockstep.command(environment, arguments, consoleFile()).start();
            tether = new Tether(List.of("kill", String.valueOf(launcher.pid())));
        });
        // Connections kept from before a crash would fail the first calls after it.
        http = Rest.newClient();
        Await.within(Duration.ofMinutes(3), () -> {
            if (!launcher.isAlive()) {
                throw new IllegalStateException("The launcher ended:\n" + console());
            }
            assertThat(console()).contains("is ready");
        });
        Unchecked.run(this::addUsers);
        return this;
    }

    public boolean isRunning() {
        return launcher != null && launcher.isAlive() && launcher.children().anyMatch(this::isWildFly);
    }

    /** SIGTERM. Gives the exit status. */
    public int stop() {
        launcher.destroy();
        return awaitEnd();
    }

    /** kill -9 of WildFly. The launcher then stops PostgreSQL, and ends. */
    public void kill() {
        wildfly().destroyForcibly();
        awaitEnd();
    }

    /** kill -9 of the launcher, WildFly and PostgreSQL at once: as near to a power cut as a test can get. */
    public void killAll() {
        List<ProcessHandle> all = processes();
        // The launcher goes last, or its death would set off the orderly stop of PostgreSQL.
        all.stream().filter(process -> process.pid() != launcher.pid()).forEach(ProcessHandle::destroyForcibly);
        launcher.destroyForcibly();
        awaitEnd();
    }

    /** kill -9 of the embedded PostgreSQL's main process. The launcher starts it again. */
    public void killPostgres() {
        postmaster().findFirst().orElseThrow().destroyForcibly();
    }

    public void killAndRestart() {
        kill();
        start();
    }

    /** Waits for the launcher to end, as it does when a bean halts WildFly. Gives the exit status. */
    public int awaitEnd() {
        assertThat(Unchecked.get(() -> launcher.waitFor(90, SECONDS)))
                .as("the launcher has ended")
                .isTrue();
        releaseTether();
        return launcher.exitValue();
    }

    @Override
    public void close() {
        if (launcher != null) {
            stop();
        }
    }

    /** Waits until {@code /api/doctor} finds no violation and nothing in doubt. */
    public void assertHealthy() {
        Await.eventually(() -> {
            Answer report = rest().get("/api/doctor").expect(200);
            assertThat(report.at("ok")).as(report.body()).isEqualTo(true);
            assertThat(report.list("inDoubt")).isEmpty();
        });
    }

    /** Runs another subcommand on this data folder. */
    public Lockstep.Outcome lockstep(String... arguments) {
        return Lockstep.run(environment, List.of(arguments));
    }

    public Rest rest() {
        return new Rest(this, Map.of()).as(Users.ADMIN, PASSWORD);
    }

    public Db db() {
        return new Db(() -> Unchecked.get(() -> LastServed.read(folder)).database());
    }

    public Jms jms() {
        return new Jms(ports.broker(), false, Users.ADMIN, PASSWORD);
    }

    public Stomp stomp() throws IOException {
        return new Stomp(ports.broker());
    }

    public Deployments deployments() {
        return new Deployments(this);
    }

    public String url() {
        return ports.url().toString();
    }

    public Ports ports() {
        return ports;
    }

    public DataFolder folder() {
        return folder;
    }

    /** What the launcher has printed since its last start. */
    public String console() {
        return Unchecked.get(() -> Files.readString(consoleFile()));
    }

    /** WildFly's log. */
    public String log() {
        return Unchecked.get(() -> Files.readString(folder.logs().resolve("server.log")));
    }

    public ProcessHandle launcher() {
        return launcher.toHandle();
    }

    public ProcessHandle wildfly() {
        return launcher.children().filter(this::isWildFly).findFirst().orElseThrow();
    }

    /** The launcher, the embedded PostgreSQL, and all that these have started. */
    public List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(launcher()), postmaster())
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .toList();
    }

    HttpClient http() {
        return http;
    }

    /** With quick hashes, admin's too: a slow one costs seconds at each of the many starts. */
    private void addUsers() throws SQLException {
        try (var tables = new SharedTables(db().connect())) {
            var users = new Users(tables);
            String hash = Passwords.hash(PASSWORD, Passwords.QUICK);
            for (String role : List.of("viewer", "client", "operator", "author")) {
                users.add(new User(role, hash, List.of(role), List.of()));
            }
            if (PASSWORD.equals(environment.get(Users.ADMIN_PASSWORD_VARIABLE))) {
                users.setPassword(Users.ADMIN, hash);
            }
        }
    }

    private Stream<ProcessHandle> postmaster() {
        return Unchecked.get(() -> EmbeddedPostgres.postmaster(folder.postgres())).stream();
    }

    private boolean isWildFly(ProcessHandle process) {
        return WildFly.isServerOf(folder, process);
    }

    private Path consoleFile() {
        return folder.logs().resolve("launcher.log");
    }

    private void releaseTether() {
        if (tether != null) {
            tether.release();
        }
    }
}
