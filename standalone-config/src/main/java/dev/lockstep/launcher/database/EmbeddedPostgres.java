package dev.lockstep.launcher.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.PrivateFiles;
import dev.lockstep.launcher.process.Leftovers;
import dev.lockstep.launcher.process.LogTail;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.launcher.process.Tether;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A real PostgreSQL server on a data folder: durable, on loopback, with a password. It runs in a session of its own,
 * so Ctrl-C does not reach it while WildFly is still finishing transactions.
 */
public final class EmbeddedPostgres {
    private static final String NAME = "lockstep";
    private static final Set<String> FIXED =
            Set.of("fsync", "synchronous_commit", "full_page_writes", "port", "data_directory");

    private final DataFolder folder;
    private final Path cluster;
    private final PostgresPrograms programs;
    private final int port;
    private final Map<String, String> settings;
    private @Nullable Tether tether;

    /** The caller holds the folder's lock. */
    public EmbeddedPostgres(Path binaries, DataFolder folder, int port, Map<String, String> settings)
            throws IOException, InterruptedException {
        settings.keySet().forEach(EmbeddedPostgres::requireChangeable);
        this.folder = folder;
        this.cluster = folder.postgres();
        this.programs = new PostgresPrograms(binaries, cluster);
        this.port = port;
        this.settings = settings;
    }

    public Database database() throws IOException {
        return database(NAME);
    }

    /** Starts the server, whatever the last one left behind. */
    public void start() throws IOException, InterruptedException {
        releaseTether();
        killLeftovers();
        if (!Files.exists(cluster)) {
            initialise();
        }
        Files.deleteIfExists(cluster.resolve("postmaster.pid"));
        Files.writeString(cluster.resolve("postgresql.conf"), configuration());

        Path log = folder.logs().resolve("postgres.log");
        var tail = new LogTail(log);
        tether = new Tether(programs.command("pg_ctl", "stop", "-D", cluster.toString(), "--no-wait"));
        programs.run("pg_ctl", "start", "-D", cluster.toString(), "-l", log.toString(), "--timeout=3600", "--silent")
                .orRefuse("The embedded PostgreSQL did not start." + tail.excerpt(line -> true));
        createDatabase();
    }

    public void stop() throws IOException, InterruptedException {
        if (postmaster().isPresent()) {
            programs.run("pg_ctl", "stop", "-D", cluster.toString(), "--mode=fast", "--timeout=60");
        }
        killLeftovers();
        releaseTether();
    }

    /** The server's main process, while it lives. */
    public Optional<ProcessHandle> postmaster() throws IOException {
        return postmaster(cluster);
    }

    public static Optional<ProcessHandle> postmaster(Path cluster) throws IOException {
        try {
            return Files.readString(cluster.resolve("postmaster.pid"))
                    .lines()
                    .limit(1)
                    .filter(line -> line.matches("\\d{1,9}"))
                    .findFirst()
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                    .filter(process -> Leftovers.hasArgument(process, cluster.toString()));
        } catch (NoSuchFileException stopped) {
            return Optional.empty();
        }
    }

    /** A server that is found running may have other settings, and nobody would watch over it. */
    public void killLeftovers() throws IOException, InterruptedException {
        Leftovers.kill(process -> process.info()
                        .command()
                        .filter(program -> program.matches(".*/bin/(postgres|initdb)( \\(deleted\\))?"))
                        .isPresent()
                && (Leftovers.hasArgument(process, cluster.toString())
                        || Leftovers.hasArgument(process, draft().toString())
                        || worksInCluster(process)));
    }

    /** A busy backend outlives a killed postmaster, and keeps a new one from starting. */
    private boolean worksInCluster(ProcessHandle process) {
        try {
            return Set.of(cluster, draft())
                    .contains(Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd")));
        } catch (IOException goneOrNotLinux) {
            return false;
        }
    }

    /** Under another name until it is whole, so that a first start which is killed can simply be repeated. */
    private void initialise() throws IOException, InterruptedException {
        if (Files.exists(draft())) {
            PathUtils.deleteDirectory(draft());
        }
        PrivateFiles.keep(folder.postgresPassword(), PrivateFiles::newPassword);
        programs.run(
                        "initdb",
                        "-D",
                        draft().toString(),
                        "--username=" + NAME,
                        "--pwfile=" + folder.postgresPassword(),
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C",
                        "--locale-provider=builtin",
                        "--builtin-locale=C.UTF-8")
                .orRefuse("The embedded PostgreSQL could not be set up in " + cluster + ".");
        Files.move(draft(), cluster);
        PrivateFiles.sync(folder.root());
    }

    private void createDatabase() throws IOException {
        try (var connection = database("postgres").connect();
                var statement = connection.createStatement();
                var found = statement.executeQuery("SELECT FROM pg_database WHERE datname = '" + NAME + "'")) {
            if (!found.next()) {
                statement.execute("CREATE DATABASE " + NAME);
            }
        } catch (SQLException e) {
            throw new Refusal("Cannot use the embedded PostgreSQL: " + e.getMessage(), e);
        }
    }

    private String configuration() throws IOException {
        var text = new StringBuilder(IOUtils.resourceToString("/dev/lockstep/launcher/database/postgresql.conf", UTF_8))
                .append("port = %d\n".formatted(port));
        settings.forEach((name, value) -> text.append("%s = '%s'\n"
                .formatted(name, value.replace("\\", "\\\\").replace("'", "''").replace("\n", "\\n"))));
        return text.toString();
    }

    private Database database(String name) throws IOException {
        if (Files.exists(cluster) && !Files.exists(folder.postgresPassword())) {
            throw new Refusal(folder.postgresPassword() + " is missing. Restore it: the database needs that password.");
        }
        String password = PrivateFiles.keep(folder.postgresPassword(), PrivateFiles::newPassword);
        return new Database("jdbc:postgresql://127.0.0.1:" + port + "/" + name, NAME, password);
    }

    private Path draft() {
        return cluster.resolveSibling("postgres.new");
    }

    private void releaseTether() {
        if (tether != null) {
            tether.release();
            tether = null;
        }
    }

    private static void requireChangeable(String setting) {
        if (!setting.matches("[A-Za-z_][\\w.]*")) {
            throw new Refusal("'%s' is not the name of a PostgreSQL setting.".formatted(setting));
        }
        if (FIXED.contains(setting.toLowerCase(Locale.ROOT))) {
            throw new Refusal(
                    "%s cannot be changed: the embedded database is always durable, in the data folder, and on"
                                    .formatted(setting)
                            + " the port that --port-offset gives it. For anything else, use --db-url.");
        }
    }
}
