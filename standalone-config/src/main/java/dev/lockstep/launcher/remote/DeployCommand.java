package dev.lockstep.launcher.remote;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Problem;
import dev.lockstep.core.language.YamlFile;
import dev.lockstep.launcher.authoring.Sources;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.testkit.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "deploy",
        description = "Deploys definitions. Changed text makes a workflow's next version.",
        footer = "%nExample:%n  lockstep deploy order.yaml workflows/")
public final class DeployCommand extends RemoteCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A definition, or a folder of .yaml and .yml files. Scenarios are passed over.")
    List<Path> paths;

    @Option(names = "--dry-run", description = "Checks them against the server, and deploys nothing.")
    boolean dryRun;

    private final List<Object> accepted = new ArrayList<>();
    private final Map<Path, List<Problem>> refused = new LinkedHashMap<>();

    @Override
    boolean run(Client client) throws IOException {
        List<Path> files = Sources.find(paths, file -> !Scenario.isFileOfScenarios(file), "definitions").stream()
                .filter(file -> !Scenario.isFileOfScenarios(file))
                .toList();
        if (files.isEmpty()) {
            throw new Refusal("Scenarios are not deployed. Play them with `lockstep test`.");
        }
        // A workflow is refused while one that it runs is missing, so each success earns the refused another try.
        int before;
        do {
            before = accepted.size();
            refused.clear();
            for (Path file : files) {
                deploy(client, file);
            }
            files = List.copyOf(refused.keySet());
        } while (!dryRun && !files.isEmpty() && accepted.size() > before);

        List<Object> problems = new ArrayList<>();
        refused.forEach((file, found) -> found.forEach(problem -> {
            output.line(Sources.line(file, problem));
            problems.add(Sources.document(file, problem));
        }));
        output.document(new TreeMap<>(Map.of("ok", problems.isEmpty(), "workflows", accepted, "problems", problems)));
        return problems.isEmpty();
    }

    private void deploy(Client client, Path file) throws IOException {
        try {
            Answer answer = client.post(dryRun ? "/workflows?dryRun=true" : "/workflows", YamlFile.text(file));
            output.line(file + ": " + answer.text("workflow") + " " + fate(answer));
            answer.list("warnings").forEach(warning -> output.note(file + ": warning: " + warning));
            Map<Object, @Nullable Object> entry = new LinkedHashMap<>(answer.members());
            entry.put("file", file.toString());
            entry.put("changed", answer.status() == 201);
            accepted.add(entry);
        } catch (BadDefinition e) {
            refused.put(file, e.problems());
        } catch (Rejection e) {
            if (e.answer.list("problems").isEmpty()) {
                throw e;
            }
            refused.put(
                    file,
                    e.answer.objects("problems").stream()
                            .map(DeployCommand::problem)
                            .toList());
        }
    }

    private String fate(Answer answer) {
        if (dryRun) {
            return "can be deployed.";
        }
        return (answer.status() == 201 ? "is deployed as version " : "is unchanged at version ")
                + answer.text("version")
                + (answer.text("active").equals("false") ? ", and stays deactivated." : ".");
    }

    private static Problem problem(Answer found) {
        return new Problem(
                Integer.parseInt(found.text("line")), Integer.parseInt(found.text("column")), found.text("message"));
    }
}
