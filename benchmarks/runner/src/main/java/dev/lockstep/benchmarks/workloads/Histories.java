package dev.lockstep.benchmarks.workloads;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.server.Server;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A figure counts only if every step is in the history. */
final class Histories {
    private static final int SAMPLE = 100;

    private Histories() {}

    /** Reads the histories of the newest instances, as a user would, and counts their steps by kind. */
    static void check(Server server, String workflow, Map<String, Integer> steps) throws IOException {
        try (var rest = server.rest()) {
            JsonNode instances = rest.get("/api/instances?limit=" + SAMPLE + "&workflow=" + workflow)
                    .json()
                    .path("items");
            Check.equal("There are instances of " + workflow, false, instances.isEmpty());
            for (JsonNode instance : instances) {
                JsonNode history = rest.get(
                                "/api/instances/" + instance.path("id").asText() + "/history?limit=1000")
                        .json();
                List<String> messages = history.findValuesAsText("message");
                steps.forEach((kind, count) -> Check.equal(
                        "Steps of the kind " + kind + " in " + history, count, Collections.frequency(messages, kind)));
            }
        }
    }
}
