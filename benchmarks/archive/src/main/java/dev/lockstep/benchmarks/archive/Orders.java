package dev.lockstep.benchmarks.archive;

import dev.lockstep.benchmarks.driver.Business;
import jakarta.json.Json;
import jakarta.json.JsonReaderFactory;
import java.io.StringReader;
import java.util.Map;

/** The messages that a relay carries. */
final class Orders {
    private static final JsonReaderFactory READERS = Json.createReaderFactory(Map.of());

    private Orders() {}

    static String text(String id) {
        return "{\"id\":\"" + id + "\",\"customer\":\"" + Business.CUSTOMER + "\",\"amount\":" + Business.AMOUNT + "}";
    }

    static String id(String text) {
        try (var reader = READERS.createReader(new StringReader(text))) {
            return reader.readObject().getString("id");
        }
    }
}
