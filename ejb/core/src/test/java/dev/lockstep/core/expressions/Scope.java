package dev.lockstep.core.expressions;

import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.Map;

/** Variables given as JSON, at a fixed time. */
record Scope(Map<String, Object> variables) implements Bindings {
    static final Scope SAMPLE = new Scope(Values.asMap(Json.parse("""
            {"price": 19.99, "quantity": 3, "gone": null, "name": "Zoë 😀!", "text": "${price}",
             "order": {"id": 7, "note": null, "lines": [{"sku": "b", "cost": 2.50}, {"sku": "a", "cost": 1}]},
             "instance": {"id": "i-1"}}"""), "The sample"));

    @Override
    public Object variable(String name) {
        return variables.get(name);
    }

    @Override
    public Instant now() {
        return Instant.parse("2030-01-31T23:30:00Z");
    }

    Object evaluate(String source) {
        return Expression.compile(source, variables.keySet()).evaluate(this);
    }

    Object fill(String template) {
        return Template.compile(template, variables.keySet()).evaluate(this);
    }
}
