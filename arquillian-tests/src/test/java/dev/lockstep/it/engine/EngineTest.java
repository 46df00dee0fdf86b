package dev.lockstep.it.engine;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.ServerTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

abstract class EngineTest extends ServerTest {

    /** Deploys a definition, given without its name, under a fresh one. */
    String deploy(String definition) {
        return rest.deploy("workflow: " + unique("flow") + "\n" + definition);
    }

    Answer start(String workflow, Object body) {
        return rest.post("/api/workflows/" + workflow + "/instances", body);
    }

    Answer send(Map<String, ?> message) {
        return rest.post("/api/messages", message);
    }

    Answer control(String id, String action, Map<String, ?> body) {
        return rest.post("/api/instances/" + id + "/" + action, body);
    }

    List<Map<String, Object>> history(String id) {
        return rest.all("/api/instances/" + id + "/history");
    }

    List<Map<String, Object>> deadLettersMentioning(String text) {
        return rest.all("/api/dead-letters").stream()
                .filter(letter -> letter.toString().contains(text))
                .toList();
    }

    /** Makes the calls from twelve threads. */
    static <T> List<T> together(int count, IntFunction<T> call) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(12);
        try {
            var results = new ArrayList<T>();
            for (Future<T> done : threads.invokeAll(IntStream.range(0, count)
                    .<Callable<T>>mapToObj(n -> () -> call.apply(n))
                    .toList())) {
                results.add(done.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }

    @AfterEach
    void invariantsHold() {
        assertHealthy();
    }
}
