package dev.lockstep.testkit;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The deployed versions of each workflow. */
final class Workflows {
    private final World world;
    private final Map<String, List<Definition>> versions = new HashMap<>();

    Workflows(World world) {
        this.world = world;
    }

    /** Yields the workflow's name. */
    String deploy(String source) {
        Definition definition = Definition.parse(source, Surroundings.ANY);
        List<Definition> known = versions.computeIfAbsent(definition.name(), name -> new ArrayList<>());
        if (known.isEmpty() || !known.get(known.size() - 1).source().equals(definition.source())) {
            known.add(definition);
            world.schedules.replace(definition);
            world.tables.replaceTriggers(definition);
        }
        return definition.name();
    }

    void requireKnown(String workflow) {
        versionsOf(workflow);
    }

    int newest(String workflow) {
        return versionsOf(workflow).size();
    }

    Definition get(String workflow, int version) {
        List<Definition> known = versionsOf(workflow);
        if (version < 1 || version > known.size()) {
            throw new Refused("The workflow '" + workflow + "' has no version " + version + ". Its newest is "
                    + known.size() + ".");
        }
        return known.get(version - 1);
    }

    private List<Definition> versionsOf(String workflow) {
        List<Definition> known = versions.get(workflow);
        if (known == null) {
            throw new BadValue("No workflow " + Values.quote(workflow) + " is deployed."
                    + Spelling.suggest(workflow, versions.keySet()));
        }
        return known;
    }
}
