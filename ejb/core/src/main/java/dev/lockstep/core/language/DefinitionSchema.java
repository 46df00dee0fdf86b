package dev.lockstep.core.language;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.lockstep.core.steps.Steps;
import dev.lockstep.core.values.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The JSON Schema of definitions, drawn from the declarations that the parser checks against. */
public final class DefinitionSchema {
    private final Map<String, Object> definitions = new TreeMap<>();

    private DefinitionSchema() {}

    public static String json() {
        DefinitionSchema schema = new DefinitionSchema();
        schema.steps("steps", Steps.ALL, "");
        schema.steps("branches", Steps.PICK_BRANCHES, "Branch");
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("$schema", "https://json-schema.org/draft/2020-12/schema");
        document.put("title", "Lockstep workflow");
        document.putAll(schema.object(Definition.SYNTAX));
        document.put("$defs", schema.definitions);
        StringWriter text = new StringWriter();
        JsonFactory factory = new JsonFactory();
        try (JsonParser in = factory.createParser(Json.write(document));
                JsonGenerator out = factory.createGenerator(text)) {
            out.setPrettyPrinter(new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
            in.nextToken();
            out.copyCurrentStructure(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    private void steps(String name, List<StepKind> kinds, String suffix) {
        List<Object> choices = new ArrayList<>();
        for (StepKind kind : kinds) {
            Syntax syntax = kind.syntax().renamed(kind.key() + suffix);
            Map<String, Object> properties = properties(syntax);
            StepReader.COMMON
                    .options()
                    .keySet()
                    .forEach(key -> properties.putIfAbsent(key, Map.of("$ref", "#/$defs/anyStep/properties/" + key)));
            definitions.put(syntax.name(), object(syntax, properties));
            choices.add(Shape.reference(syntax));
        }
        definitions.put("anyStep", Map.of("properties", properties(StepReader.COMMON)));
        definitions.put(name, new TreeMap<>(Map.of("type", "array", "items", Map.of("anyOf", choices))));
    }

    private Map<String, Object> object(Syntax syntax) {
        return object(syntax, properties(syntax));
    }

    private static Map<String, Object> object(Syntax syntax, Map<String, Object> properties) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("type", "object");
        object.put("properties", properties);
        object.put(
                "required",
                syntax.options().entrySet().stream()
                        .filter(option -> option.getValue().required())
                        .map(Map.Entry::getKey)
                        .toList());
        object.put("additionalProperties", false);
        return object;
    }

    private Map<String, Object> properties(Syntax syntax) {
        Map<String, Object> properties = new LinkedHashMap<>();
        syntax.options().forEach((key, option) -> {
            Map<String, Object> property = new TreeMap<>(option.shape().schema());
            property.put("description", option.description());
            properties.put(key, property);
            option.shape().syntaxes().forEach(inner -> definitions.put(inner.name(), object(inner)));
        });
        return properties;
    }
}
