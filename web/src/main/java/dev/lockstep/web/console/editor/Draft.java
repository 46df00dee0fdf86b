package dev.lockstep.web.console.editor;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Outline;
import dev.lockstep.core.language.Problem;
import dev.lockstep.runtime.definitions.Deployments;
import dev.lockstep.web.console.diagram.Diagram;
import dev.lockstep.web.console.diagram.Marks;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the server makes of the text in the editor.
 *
 * @param definition null if there are problems
 * @param diagram null if the text cannot be drawn
 */
public record Draft(
        @Nullable Definition definition,
        List<Problem> problems,
        List<String> warnings,
        @Nullable String diagram) {

    /** A text with problems may be far past the limit on steps. */
    private static final int MOST_DRAWN = 10_000;

    static Draft of(String source, Deployments deployments) {
        try {
            Definition definition = deployments.check(source);
            return new Draft(
                    definition, List.of(), deployments.warnings(definition), Diagram.svg(definition, Marks.NONE));
        } catch (BadDefinition bad) {
            return new Draft(null, bad.problems(), List.of(), sketch(source, bad.problems()));
        }
    }

    /** The steps that can be made out, with those that have a problem marked. */
    private static @Nullable String sketch(String source, List<Problem> problems) {
        Outline outline;
        try {
            outline = Outline.of(source);
        } catch (BadDefinition notYaml) {
            return null;
        }
        if (outline.items("steps").isEmpty() || outline.all().count() > MOST_DRAWN) {
            return null;
        }
        Set<String> faulty = problems.stream()
                .flatMap(problem -> outline.stepAt(problem.line(), problem.column()).stream())
                .map(Outline::path)
                .collect(Collectors.toSet());
        return Diagram.svg(outline, new Marks(Set.of(), Set.of(), faulty, Set.of()));
    }
}
