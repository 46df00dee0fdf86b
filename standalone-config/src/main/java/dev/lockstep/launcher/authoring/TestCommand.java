package dev.lockstep.launcher.authoring;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Problem;
import dev.lockstep.core.values.Values;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.launcher.terminal.Output;
import dev.lockstep.launcher.terminal.Text;
import dev.lockstep.testkit.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Plays YAML scenarios on a virtual clock, with no server.", footer = """
                %nExample: `lockstep test` finds and plays this file, claim.test.yaml.
                  workflow: claim.yaml
                  stubs:
                    - {call: pay, result: {receipt: R-1}}
                  scenarios:
                    - name: An approved claim is paid
                      steps:
                        - start: {amount: 120}
                        - {answer: {approved: true}, as: ann}
                        - expect: {status: completed}
                docs/testing.md lists all steps and expectations.""")
public final class TestCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            defaultValue = ".",
            description = "A file of scenarios, or a folder of *.test.yaml files. Default: this folder.")
    List<Path> paths;

    @Option(names = "--only", paramLabel = "TEXT", description = "Plays only the scenarios with this in their name.")
    String only = "";

    @Mixin
    Output output;

    private final List<Object> played = new ArrayList<>();
    private final List<Object> problems = new ArrayList<>();
    private int failed;

    @Override
    public Integer call() throws IOException {
        for (Path file : Sources.find(paths, Scenario::isFileOfScenarios, "scenarios (*.test.yaml)")) {
            try {
                Scenario.read(file).stream()
                        .filter(scenario -> scenario.name().contains(only))
                        .forEach(scenario -> play(file, scenario));
            } catch (BadDefinition e) {
                problems.addAll(report(file, e.problems()));
            }
        }
        if (played.isEmpty() && problems.isEmpty()) {
            throw new Refusal("No scenario has " + Values.quote(only) + " in its name.");
        }
        boolean ok = failed == 0 && problems.isEmpty();
        output.line((played.size() - failed) + " passed, " + failed + " failed."
                + (problems.isEmpty()
                        ? ""
                        : " " + Text.count(problems.size(), "problem") + " kept others from being played."));
        output.document(new TreeMap<>(Map.of("ok", ok, "scenarios", played, "problems", problems)));
        return ok ? 0 : 1;
    }

    private void play(Path file, Scenario scenario) {
        Scenario.Verdict verdict = scenario.play();
        failed += verdict.passed() ? 0 : 1;
        output.line((verdict.passed() ? "ok      " : "FAILED  ") + file + ": " + scenario.name());
        played.add(new TreeMap<>(Map.of(
                "file", file.toString(),
                "line", scenario.line(),
                "name", scenario.name(),
                "passed", verdict.passed(),
                "failures", report(file, verdict.failures()))));
        verdict.story().forEach(line -> output.line("    " + line));
    }

    private List<Map<String, Object>> report(Path file, List<Problem> found) {
        found.forEach(problem -> output.line(Sources.line(file, problem)));
        return found.stream().map(problem -> Sources.document(file, problem)).toList();
    }
}
