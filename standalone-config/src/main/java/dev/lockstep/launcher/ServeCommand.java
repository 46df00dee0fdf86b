package dev.lockstep.launcher;

import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.database.EmbeddedPostgres;
import dev.lockstep.launcher.database.OutsideDatabase;
import dev.lockstep.launcher.farm.BrokerSetup;
import dev.lockstep.launcher.farm.Membership;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.Distribution;
import dev.lockstep.launcher.folder.LastServed;
import dev.lockstep.launcher.folder.Settings;
import dev.lockstep.launcher.process.Ports;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.launcher.wildfly.Configuration;
import dev.lockstep.launcher.wildfly.WildFly;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs the server in the foreground, until Ctrl-C.", sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    private static final String ENGINE_DATASOURCE = "Lockstep";

    @Mixin
    CommonOptions common;

    @Option(names = "--port-offset", paramLabel = "N", description = "Moves every port: HTTP 8080, broker 61616.")
    int portOffset;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            defaultValue = "127.0.0.1",
            description = "Where HTTP and the broker listen. Default: 127.0.0.1.")
    InetAddress bind;

    @Option(
            names = "--db-url",
            paramLabel = "JDBC_URL",
            description = "An outside PostgreSQL. Default: LOCKSTEP_DB_URL, or an embedded one.")
    @Nullable
    String dbUrl;

    @Option(names = "--db-user", paramLabel = "USER", description = "Default: LOCKSTEP_DB_USER, or lockstep.")
    @Nullable
    String dbUser;

    @Option(
            names = "--db-password",
            paramLabel = "PASSWORD",
            description = "Prefer LOCKSTEP_DB_PASSWORD: other users can see a command line.")
    @Nullable
    String dbPassword;

    @Option(
            names = "--datasource",
            paramLabel = "NAME=JDBC_URL",
            description = "A further XA database. Its password is LOCKSTEP_DATASOURCES_<NAME>_PASSWORD.")
    Map<String, String> datasources = new LinkedHashMap<>();

    @Option(names = "--endpoint", paramLabel = "NAME=URL", description = "A place that http steps can reach.")
    Map<String, String> endpoints = new LinkedHashMap<>();

    @Option(
            names = "--lock-wait",
            paramLabel = "DURATION",
            description = "How long a call waits for a busy instance. Default: 5s.")
    @Nullable
    String lockWait;

    @Mixin
    FarmOptions farm;

    @Option(names = "--locking", paramLabel = "MODE", description = "pessimistic (the default) or optimistic.")
    @Nullable
    String locking;

    @Option(
            names = "--lock-expiry",
            paramLabel = "DURATION",
            description = "How long a frozen node keeps its locks. Default: 90s.")
    @Nullable
    String lockExpiry;

    @Option(names = "--postgres-setting", paramLabel = "NAME=VALUE", description = "For the embedded PostgreSQL.")
    Map<String, String> postgresSettings = new LinkedHashMap<>();

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For WildFly, like --jvm-option=-Xmx4g.")
    List<String> jvmOptions = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        var ports = new Ports(bind, portOffset);
        var folder = DataFolder.open(common.data);
        // The last launcher may have just lost its WildFly, and still be stopping PostgreSQL.
        Closeable lock = folder.lock(Duration.ofSeconds(5))
                .orElseThrow(() -> new Refusal(
                        "%s is in use by another lockstep. Stop that one, or give this one".formatted(folder.root())
                                + " a folder of its own with --data."));
        try (lock) {
            serve(Distribution.current(), folder, ports);
        }
        return 0;
    }

    private void serve(Distribution distribution, DataFolder folder, Ports ports)
            throws IOException, InterruptedException {
        folder.name(farm.nodeName);
        Settings settings = settings(folder);
        Map<String, String> forEngine = settings.forEngine();
        WildFly.killLeftovers(folder);

        EmbeddedPostgres postgres = null;
        Database own = outsideDatabase(folder, settings);
        if (own == null) {
            postgres = new EmbeddedPostgres(distribution.postgres(), folder, ports.database(), postgresSettings);
            postgres.killLeftovers();
            own = postgres.database();
        }
        ports.requireFree(postgres != null);

        Map<String, Database> databases = furtherDatabases(settings, postgres == null ? null : own);
        var broker = BrokerSetup.of(settings, ports, distribution);
        new Configuration(distribution, folder).write(databases.keySet(), broker.script(), forEngine);
        databases.put(ENGINE_DATASOURCE, own);
        new LastServed(ports.url(), own, postgres != null).write(folder);

        var node = new Node(
                postgres,
                new Membership(folder, own, databases.values(), broker, farm.switchBroker),
                ServeCommand::warn);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stopOnSignal(node)));
        try {
            node.run(
                    new WildFly.Launch(distribution, folder, ports, databases, forEngine, jvmOptions),
                    login -> common.answer(
                            "Lockstep is ready at %s/console (user admin, password %s)".formatted(ports.url(), login),
                            Map.of("ready", true, "url", ports.url().toString(), "passwordHint", login)));
        } finally {
            node.stop();
        }
    }

    private Settings settings(DataFolder folder) throws IOException {
        var settings = Settings.of(folder);
        datasources.forEach((name, url) -> settings.setUrl(Settings.DATASOURCES, name, url));
        endpoints.forEach((name, url) -> settings.setUrl(Settings.ENDPOINTS, name, url));
        settings.set("lockstep.node-name", folder.nodeName());
        settings.set(Settings.LOCK_WAIT, lockWait);
        farm.addTo(settings);

        settings.set(Settings.LOCKING, locking);
        settings.set(Settings.LOCK_EXPIRY, lockExpiry);
        settings.set(Settings.DB + ".url", dbUrl);
        settings.set(Settings.DB + ".user", dbUser);
        settings.set(Settings.DB + ".password", dbPassword);
        return settings;
    }

    private @Nullable Database outsideDatabase(DataFolder folder, Settings settings) throws IOException {
        if (settings.get(Settings.DB + ".url").filter(url -> !url.isEmpty()).isPresent()) {
            if (!postgresSettings.isEmpty()) {
                throw new Refusal("--postgres-setting is for the embedded database, so it cannot go with --db-url.");
            }
            Database database = database("the database", settings, Settings.DB);
            OutsideDatabase.checkEngine(database, ServeCommand::warn);
            return database;
        }
        // A forgotten option must not look as if every instance had vanished.
        if (Files.exists(LastServed.file(folder)) && !LastServed.read(folder).embedded()) {
            throw new Refusal(
                    "This folder was last served with --db-url %s. Give that again, or delete %s to use the embedded one."
                            .formatted(LastServed.read(folder).database(), LastServed.file(folder)));
        }
        return null;
    }

    private static Map<String, Database> furtherDatabases(Settings settings, @Nullable Database embedded) {
        var databases = new LinkedHashMap<String, Database>();
        var taken = new HashSet<>(Set.of("LOCKSTEP", "LOCKSTEPPLAIN"));
        for (String name : settings.urls(Settings.DATASOURCES).keySet()) {
            if (!taken.add(Settings.variable(name))) {
                throw new Refusal("The datasource name '%s' is taken by the engine, or is too like another. Rename it."
                        .formatted(name));
            }
            String key = Settings.DATASOURCES + "." + name;
            Database database = database("the datasource '" + name + "'", settings, key);
            if (embedded == null || !database.sharesServerWith(embedded)) {
                OutsideDatabase.checkFurther(database, Settings.variable(key + ".password"), ServeCommand::warn);
            } else if (database.password().isEmpty() && database.user().equals(embedded.user())) {
                database = new Database(database.url(), embedded.user(), embedded.password());
            }
            databases.put(name, database);
        }
        return databases;
    }

    private static Database database(String what, Settings settings, String key) {
        return Database.of(
                what,
                settings.get(key + ".url").orElseThrow(),
                settings.get(key + ".user").orElse(null),
                settings.get(key + ".password").orElse(null));
    }

    private static void stopOnSignal(Node node) {
        try {
            if (node.stop()) {
                // A stop that was asked for is a success, but the JVM would exit with the signal's number.
                Runtime.getRuntime().halt(0);
            }
        } catch (IOException | InterruptedException e) {
            warn("The stop was not clean: " + e);
        }
    }

    private static void warn(String warning) {
        System.err.println("lockstep: " + warning);
    }
}
