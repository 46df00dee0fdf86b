package dev.lockstep.testkit.scenarios;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Node;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.language.YamlFile;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.Values;
import dev.lockstep.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads a file of scenarios, and the definitions that it names. */
final class ScenarioReader {
    private static final List<String> FILE_KEYS =
            List.of("workflow", "deploy", "now", "groups", "tables", "stubs", "scenarios");
    private static final List<String> SCENARIO_KEYS = List.of("name", "now", "groups", "tables", "stubs", "steps");

    private final Path path;
    private final YamlFile file;
    private final Fields top;
    private final List<Move> deployments = new ArrayList<>();
    private final List<StandIn> sharedStubs;
    private final List<Move> sharedGroups;
    private final Map<String, Move> sharedTables;
    private final Set<String> references = new HashSet<>();
    private final Set<String> names = new HashSet<>();

    ScenarioReader(Path path) throws IOException {
        this.path = path;
        file = new YamlFile(YamlFile.text(path), "The file is empty. It needs 'workflow' and 'scenarios'.");
        top = Fields.of(file, file.root()).only(FILE_KEYS);
        sharedStubs = StandIn.read(top);
        sharedGroups = groups(top);
        sharedTables = tables(top);
    }

    List<Scenario> scenarios() {
        for (Node other : top.oneOrMore("deploy")) {
            String source = definition(other, top.text(other));
            deployments.add(new Move(other, stage -> stage.engine.deploy(source)));
        }
        String source = definition(top.at("workflow"), top.text("workflow"));
        deployments.add(new Move(top.at("workflow"), stage -> stage.workflow = stage.engine.deploy(source)));
        deployments.add(new Move(top.node(), stage -> stage.references.addAll(references)));
        Instant now = top.parsed("now", Times::timestamp, TestEngine.DEFAULT_START);
        List<Scenario> scenarios = top.maps("scenarios").stream()
                .map(fields -> scenario(fields.only(SCENARIO_KEYS), now))
                .toList();
        if (scenarios.isEmpty()) {
            top.problem(
                    "scenarios", "There are no scenarios. List them under 'scenarios', each with 'name' and 'steps'.");
        }
        file.refuseIfWrong();
        return scenarios;
    }

    private Scenario scenario(Fields fields, Instant now) {
        String name = fields.text("name");
        if (fields.has("name") && !names.add(name)) {
            fields.problem("name", "Another scenario is named " + Values.quote(name) + ". Give each its own name.");
        }
        List<StandIn> stubs = StandIn.read(fields);
        stubs.addAll(sharedStubs);
        Map<String, Move> tables = new LinkedHashMap<>(sharedTables);
        tables.putAll(tables(fields));

        List<Move> moves = new ArrayList<>(sharedGroups);
        moves.addAll(groups(fields));
        moves.add(new Move(fields.node(), stage -> StandIn.install(stubs, stage.engine)));
        // Rows come before the deployment, as those of a database that was there already do.
        moves.addAll(tables.values());
        moves.addAll(deployments);
        List<Fields> steps = fields.maps("steps");
        steps.stream().map(Moves::read).filter(Objects::nonNull).forEach(moves::add);
        if (steps.stream().noneMatch(step -> step.has("expect") || step.has("refused"))) {
            fields.problem(
                    "name", "This scenario expects nothing. Add a step such as '- expect: {status: completed}'.");
        }
        return new Scenario(name, fields.node().line(), fields.parsed("now", Times::timestamp, now), moves);
    }

    private String definition(Node at, String name) {
        if (name.isEmpty()) {
            if (at instanceof Node.Scalar) {
                file.problem(at, "Name a definition's file here.");
            }
            return "";
        }
        try {
            String source = YamlFile.text(path.resolveSibling(name));
            Definition.parse(source, Surroundings.ANY).references().forEach(use -> references.add(use.name()));
            return source;
        } catch (BadDefinition e) {
            e.problems().forEach(problem -> file.problem(at, path.resolveSibling(name) + ":" + problem));
        } catch (IOException | InvalidPathException e) {
            file.problem(
                    at, "Cannot read " + Values.quote(name) + ". Name a definition's file, from this file's folder.");
        }
        return "";
    }

    private static List<Move> groups(Fields owner) {
        Fields groups = owner.map("groups");
        List<Move> moves = new ArrayList<>();
        for (String group : groups.entries().keySet()) {
            String[] members = groups.texts(group).toArray(String[]::new);
            moves.add(new Move(groups.at(group), stage -> stage.engine.group(group, members)));
        }
        return moves;
    }

    private static Map<String, Move> tables(Fields owner) {
        Fields tables = owner.map("tables");
        Map<String, Move> moves = new LinkedHashMap<>();
        for (String name : tables.entries().keySet()) {
            Fields table = tables.map(name).only(List.of("key", "rows"));
            String[] key = table.has("key") ? table.texts("key").toArray(String[]::new) : new String[] {"id"};
            List<Formula> rows = table.items("rows").stream()
                    .map(row -> table.file().value(row, List.of()))
                    .toList();
            moves.put(name, new Move(table.node(), stage -> {
                stage.tables.put(name, stage.engine.table(name, key));
                rows.forEach(row -> stage.table(name).insert(stage.map(row, "A row")));
            }));
        }
        return moves;
    }
}
