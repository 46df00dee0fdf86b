package dev.lockstep.runtime.definitions;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.beans.StepBeans;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;

/** Checks and deploys definitions. A change is live on every node when its call returns. */
@ApplicationScoped
public class Deployments {
    @Inject
    DefinitionStore store;

    @Inject
    Generations generations;

    @Inject
    ServerSurroundings surroundings;

    @Inject
    StepBeans beans;

    /** Throws {@link dev.lockstep.core.language.BadDefinition} with every problem. */
    public Definition check(String source) {
        return Definition.parse(source, surroundings);
    }

    public DefinitionStore.Stored deploy(Definition definition, String actor) {
        DefinitionStore.Stored stored = store.store(definition, actor);
        generations.spread();
        return stored;
    }

    public Workflow setActive(String name, boolean active) {
        Workflow workflow = store.setActive(name, active);
        generations.spread();
        return workflow;
    }

    /** A missing step bean is no reason to refuse a definition: its archive may be deployed next. */
    public List<String> warnings(Definition definition) {
        Set<String> known = beans.names();
        return definition.references().stream()
                .filter(use -> use.kind() == Reference.Kind.STEP_BEAN && !known.contains(use.name()))
                .map(use -> "Line %d: no step bean named '%s' is deployed; instances will wait for it.%s"
                        .formatted(use.line(), use.name(), Spelling.suggest(use.name(), known)))
                .toList();
    }
}
