package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JMS message that a {@code send} or {@code request} describes. */
final class Outgoing {
    static final Syntax SYNTAX = Syntax.named("message")
            .optional("body", Shape.VALUE, "A string is sent as it is, and anything else as JSON.")
            .optional("properties", Shape.MAP, "The message's JMS properties.");

    private static final Pattern IDENTIFIER =
            Pattern.compile("\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}&&[^\\p{Cc}]]*");
    private static final Set<String> SELECTOR_WORDS =
            Set.of("NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE");
    private static final List<String> STANDARD = List.of("JMSXGroupID", "JMSXGroupSeq");

    private final Setting<String> queue;
    private final Formula body;
    private final Setting<Map<String, @Nullable Object>> properties;

    Outgoing(Clause clause, String key) {
        queue = clause.setting(key, Settings::foreignName);
        clause.reference(Reference.Kind.QUEUE, key, queue.constant());
        body = clause.value("body");
        properties = clause.setting("properties", Outgoing::properties, Map.of());
        if (clause.value("properties") instanceof Formula.Constant) {
            return;
        }
        for (String name : clause.keys("properties")) {
            if (!isPropertyName(name)) {
                clause.problem("properties", name, badName(name));
            }
        }
    }

    Effect.Send evaluate(Frame frame, Run run) {
        Object value = run.value(body, frame);
        String text = value instanceof String string ? string : Json.write(value);
        return new Effect.Send(run.get(queue, frame), text, run.get(properties, frame), null);
    }

    private static Map<String, @Nullable Object> properties(Object value) {
        Map<String, @Nullable Object> properties = Settings.map(value);
        properties.forEach((name, member) -> {
            if (!isPropertyName(name)) {
                throw new BadValue(badName(name));
            }
            if (member instanceof List<?> || member instanceof Map<?, ?>) {
                throw new BadValue("The property " + Values.quote(name) + " is " + Values.describe(member)
                        + ". A property holds one plain value; put the rest in the body.");
            }
        });
        return properties;
    }

    private static boolean isPropertyName(String name) {
        return name.length() <= Settings.LONGEST_NAME
                && IDENTIFIER.matcher(name).matches()
                && !SELECTOR_WORDS.contains(name.toUpperCase(Locale.ROOT))
                && (!name.startsWith("JMS") || STANDARD.contains(name));
    }

    private static String badName(String name) {
        return Values.quote(name) + " cannot be the name of a JMS property. Use letters, digits and '_', and no word"
                + " of a selector such as 'in'. Only these may begin with 'JMS': " + String.join(", ", STANDARD) + ".";
    }
}
