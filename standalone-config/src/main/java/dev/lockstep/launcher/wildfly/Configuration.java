package dev.lockstep.launcher.wildfly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.Distribution;
import dev.lockstep.launcher.folder.PrivateFiles;
import dev.lockstep.launcher.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** Writes a data folder's WildFly configuration afresh, so that each start depends only on what it was given. */
public record Configuration(Distribution distribution, DataFolder folder) {
    /** What a killed or failed deployment leaves beside its archive. Without them it is simply tried again. */
    private static final String STALE_MARKERS = "*.{isdeploying,isundeploying,pending,failed}";

    public void write(Collection<String> datasources, String brokerScript, Map<String, String> settings)
            throws IOException, InterruptedException {
        emptyFolder(folder.temporary());
        try (var markers = Files.newDirectoryStream(folder.deployments(), STALE_MARKERS)) {
            for (Path marker : markers) {
                Files.delete(marker);
            }
        }
        emptyFolder(file("standalone_xml_history"));
        Files.copy(withScripts(datasources, brokerScript), file("standalone.xml"), REPLACE_EXISTING);
        for (String name : List.of("logging.properties", "jvm.options")) {
            Files.writeString(file(name), IOUtils.resourceToString("/dev/lockstep/launcher/wildfly/" + name, UTF_8));
        }
        // WildFly's management realm wants its files, though nothing can reach it.
        Files.writeString(file("mgmt-users.properties"), "#$REALM_NAME=ManagementRealm$\n");
        Files.writeString(file("mgmt-groups.properties"), "");

        Path source = emptyFolder(file("settings"));
        for (var setting : settings.entrySet()) {
            // MicroProfile Config would take a $ in a secret for a reference to another property.
            Files.writeString(
                    source.resolve(setting.getKey()), setting.getValue().replace("$", "\\$"));
        }
    }

    /** The CLI takes seconds, so its result is kept until what it is made from changes. */
    private Path withScripts(Collection<String> datasources, String brokerScript)
            throws IOException, InterruptedException {
        var script = new StringBuilder(brokerScript);
        for (String name : datasources) {
            script.append(Files.readString(distribution.datasourceScript()).replace("@NAME@", name));
        }
        if (Files.exists(folder.script())) {
            script.append(PrivateFiles.read(folder.script()));
        }
        if (script.isEmpty()) {
            return distribution.configuration();
        }
        String base = Files.readString(distribution.configuration());
        Path kept = file("scripted").resolve(UUID.nameUUIDFromBytes((base + script).getBytes(UTF_8)) + ".xml");
        if (!Files.exists(kept)) {
            String result = apply(script.toString(), base);
            emptyFolder(file("scripted"));
            PrivateFiles.write(kept, result);
        }
        return kept;
    }

    private String apply(String script, String configuration) throws IOException, InterruptedException {
        Path base = folder.temporary().resolve("cli");
        Path xml = Files.createDirectories(base.resolve("configuration")).resolve("standalone.xml");
        Files.writeString(xml, configuration);
        Path commands = Files.writeString(base.resolve("commands.cli"), "embed-server\n" + script + "\n");
        for (String realm : List.of("mgmt-users", "mgmt-groups")) {
            String name = realm + ".properties";
            Files.copy(distribution.configuration().resolveSibling(name), xml.resolveSibling(name));
        }
        var cli = new ProcessBuilder(
                Commands.java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-modules=java.se",
                "-Dfile.encoding=UTF-8",
                "-Djboss.server.base.dir=" + base,
                "-jar",
                distribution.wildfly().resolve("jboss-modules.jar").toString(),
                "-mp",
                distribution.wildfly().resolve("modules").toString(),
                "org.jboss.as.cli",
                "--file=" + commands);
        cli.environment().put("JBOSS_HOME", distribution.wildfly().toString());
        Commands.run(cli).orRefuse("WildFly refused a datasource, a peer, or a command in " + folder.script() + ".");
        return Files.readString(xml);
    }

    private Path file(String name) {
        return folder.configuration().resolve(name);
    }

    private static Path emptyFolder(Path folder) throws IOException {
        FileUtils.cleanDirectory(Files.createDirectories(folder).toFile());
        return folder;
    }
}
