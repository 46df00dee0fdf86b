package dev.lockstep.launcher.wildfly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lockstep.driver.EncodedPassword;
import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.farm.Users;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.Distribution;
import dev.lockstep.launcher.folder.Settings;
import dev.lockstep.launcher.process.Commands;
import dev.lockstep.launcher.process.Leftovers;
import dev.lockstep.launcher.process.LogTail;
import dev.lockstep.launcher.process.Ports;
import dev.lockstep.launcher.process.Tether;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.Inet4Address;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The WildFly process of a data folder. Its secrets reach it through its environment, which other users cannot read. */
public final class WildFly {
    private static final int STOP_SECONDS = 30;

    private final DataFolder folder;
    private final LogTail log;
    private final LogTail console;
    private final Process process;
    private final Tether tether;

    /** What one start is made of. The datasources include the engine's own. */
    public record Launch(
            Distribution distribution,
            DataFolder folder,
            Ports ports,
            Map<String, Database> datasources,
            Map<String, String> settings,
            List<String> jvmOptions) {}

    public WildFly(Launch launch, Map<String, String> variables) throws IOException {
        folder = launch.folder();
        Path output = folder.logs().resolve("console.log");
        log = new LogTail(folder.logs().resolve("server.log"));
        console = new LogTail(output);
        var builder = new ProcessBuilder(command(launch))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(output.toFile()));
        setEnvironment(launch, builder.environment());
        builder.environment().putAll(variables);
        process = builder.start();
        tether = new Tether(List.of("kill", "-KILL", String.valueOf(process.pid())));
    }

    public static void killLeftovers(DataFolder folder) throws IOException, InterruptedException {
        Leftovers.kill(process -> isServerOf(folder, process));
    }

    public static boolean isServerOf(DataFolder folder, ProcessHandle process) {
        return Leftovers.hasArgument(process, baseFolder(folder));
    }

    public Process process() {
        return process;
    }

    /** Whether every deployment has either started or failed. */
    public boolean hasBooted() {
        return Files.exists(folder.temporary().resolve("startup-marker"));
    }

    /** The first errors of this run, for the terminal. */
    public String errors() throws IOException {
        return log.excerpt(line -> line.matches("\\S+ \\S+ (ERROR|FATAL) .*|Caused by: .*"))
                + console.excerpt(
                        line -> !line.isBlank() && !line.startsWith("WARNING") && !line.contains("Picked up"));
    }

    public void stop() throws InterruptedException {
        process.destroy();
        if (!process.waitFor(STOP_SECONDS, SECONDS)) {
            process.destroyForcibly().waitFor();
        }
        tether.release();
    }

    private static List<String> command(Launch launch) throws IOException {
        DataFolder folder = launch.folder();
        Path home = launch.distribution().wildfly();
        var command = new ArrayList<>(List.of(
                Commands.java(),
                baseFolder(folder),
                "@" + folder.configuration().resolve("jvm.options"),
                "-Djboss.home.dir=" + home,
                "-Djboss.server.data.dir=" + folder.wildflyData(),
                "-Djboss.server.log.dir=" + folder.logs(),
                "-Dlogging.configuration="
                        + folder.configuration().resolve("logging.properties").toUri(),
                "-Djava.net.preferIPv4Stack=" + (launch.ports().address() instanceof Inet4Address),
                "-Djboss.bind.address=" + launch.ports().address().getHostAddress(),
                "-Djboss.socket.binding.port-offset=" + launch.ports().offset(),
                "-Djboss.node.name=" + folder.nodeName(),
                "-Dlockstep.node-name=" + folder.nodeName()));
        command.addAll(launch.jvmOptions());
        command.addAll(List.of(
                "-jar",
                home.resolve("jboss-modules.jar").toString(),
                "-mp",
                home.resolve("modules").toString(),
                "org.jboss.as.standalone"));
        return command;
    }

    private static void setEnvironment(Launch launch, Map<String, String> environment) {
        // The launcher has already weighed these against its options, and the variables would win over the result.
        launch.settings().keySet().forEach(key -> environment.remove(Settings.variable(key)));
        environment.remove(Users.ADMIN_PASSWORD_VARIABLE);
        environment.remove("LOCKSTEP_DB_PASSWORD");
        String expiry = launch.settings().get(Settings.LOCK_EXPIRY);
        if (expiry != null) {
            environment.put(
                    "LOCKSTEP_LOCK_EXPIRY_MILLIS",
                    String.valueOf(Duration.parse(expiry).toMillis()));
        }
        launch.datasources().forEach((name, database) -> {
            String prefix = Settings.variable(Settings.DATASOURCES + "." + name + ".");
            String url = database.url();
            String password = database.password();
            if (password.contains("$")) {
                url += (url.contains("?") ? "&" : "?") + "authenticationPluginClassName="
                        + EncodedPassword.class.getName();
                password = URLEncoder.encode(password, UTF_8);
            }
            environment.put(prefix + "URL", url);
            environment.put(prefix + "USER", database.user());
            // WildFly insists on a password. A database that needs none never asks for it.
            environment.put(prefix + "PASSWORD", password.isEmpty() ? "none" : password);
        });
    }

    private static String baseFolder(DataFolder folder) {
        return "-Djboss.server.base.dir=" + folder.root();
    }
}
