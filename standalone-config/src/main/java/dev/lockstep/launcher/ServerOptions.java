package dev.lockstep.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.launcher.farm.Users;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.LastServed;
import dev.lockstep.launcher.folder.PrivateFiles;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a subcommand finds a running server, and logs in to its REST interface as admin. */
final class ServerOptions {
    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:LOCKSTEP_URL}",
            description = "The server. Default: LOCKSTEP_URL, or where the data folder was last served.")
    @Nullable
    URI url;

    JsonNode get(CommonOptions common, String path) throws IOException, InterruptedException {
        var folder = new DataFolder(common.data);
        URI server = url != null ? url : LastServed.read(folder).url();
        if (!server.toString().matches("https?://[^@]+") || server.getHost() == null) {
            throw new Refusal("--url must be like http://127.0.0.1:8080.");
        }
        String login = Users.ADMIN + ":" + password(folder);
        var request = HttpRequest.newBuilder(server.resolve(path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
                .timeout(Duration.ofMinutes(5))
                .build();
        try {
            HttpResponse<String> response = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(Duration.ofSeconds(10))
                    .build()
                    .send(request, HttpResponse.BodyHandlers.ofString(UTF_8));
            return switch (response.statusCode()) {
                case 200 -> new ObjectMapper().readTree(response.body());
                case 401 ->
                    throw new Refusal("%s refused admin's password. Set %s to the one that it was started with."
                            .formatted(server, Users.ADMIN_PASSWORD_VARIABLE));
                default ->
                    throw new Refusal(
                            "%s answered %d: %s".formatted(request.uri(), response.statusCode(), response.body()));
            };
        } catch (JsonProcessingException e) {
            throw new Refusal(server + " did not answer in JSON. Is it a Lockstep server?", e);
        } catch (IOException e) {
            throw new Refusal("No answer from " + server + ". Is `lockstep serve` running there?", e);
        }
    }

    private static String password(DataFolder folder) throws IOException {
        String given = System.getenv(Users.ADMIN_PASSWORD_VARIABLE);
        if (given != null && !given.isEmpty()) {
            return given;
        }
        if (!Files.exists(folder.adminPassword())) {
            throw new Refusal(
                    "Set %s: there is no %s.".formatted(Users.ADMIN_PASSWORD_VARIABLE, folder.adminPassword()));
        }
        return PrivateFiles.read(folder.adminPassword()).strip();
    }
}
