package dev.lockstep.runtime.definitions;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Reference;
import java.util.List;

/** One version of a workflow, compiled. */
public record Deployed(Definition definition, int version) {

    public String name() {
        return definition.name();
    }

    public List<String> names(Reference.Kind kind) {
        return definition.references().stream()
                .filter(reference -> reference.kind() == kind)
                .map(Reference::name)
                .distinct()
                .toList();
    }

    public boolean callsBeans() {
        return !names(Reference.Kind.STEP_BEAN).isEmpty();
    }
}
