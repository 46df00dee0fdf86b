package dev.lockstep.runtime.definitions;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Reference;
import java.util.List;

/**
 * One version of a workflow, compiled.
 *
 * @param enclosed what it names inside a {@code transaction}
 */
public record Deployed(
        Definition definition, int version, boolean usesSql, List<String> beans, List<Reference> enclosed) {

    public Deployed(Definition definition, int version) {
        this(
                definition,
                version,
                definition.usesSql(),
                names(definition, Reference.Kind.STEP_BEAN),
                definition.references().stream()
                        .filter(Reference::insideTransaction)
                        .toList());
    }

    public String name() {
        return definition.name();
    }

    public List<String> names(Reference.Kind kind) {
        return names(definition, kind);
    }

    /** The further datasources that steps may touch in one {@code transaction} with a call of this bean. */
    public List<String> datasourcesBeside(String bean) {
        if (enclosed.isEmpty()
                || enclosed.stream()
                        .noneMatch(use -> use.kind() == Reference.Kind.STEP_BEAN
                                && use.name().equals(bean))) {
            return List.of();
        }
        return enclosed.stream()
                .filter(use -> use.kind() == Reference.Kind.DATASOURCE)
                .map(Reference::name)
                .distinct()
                .toList();
    }

    private static List<String> names(Definition definition, Reference.Kind kind) {
        return definition.references().stream()
                .filter(reference -> reference.kind() == kind)
                .map(Reference::name)
                .distinct()
                .toList();
    }
}
