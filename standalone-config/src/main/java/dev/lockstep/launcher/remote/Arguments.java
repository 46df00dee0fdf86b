package dev.lockstep.launcher.remote;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values on a command line. Nothing is guessed: {@code zip=01234} is text, and {@code n:=3} is JSON. */
final class Arguments {
    static final String PAIRS = "NAME=TEXT, or NAME:=JSON for a number, a bool, a list or a map.";
    static final String WHOLE = "JSON, @FILE, or @- for standard input.";

    /** The server's limit for a request's body. */
    private static final int LARGEST = 10 << 20;

    private Arguments() {}

    /** The whole value, with the pairs as further members. Null if there is neither. */
    static @Nullable Object value(@Nullable String whole, List<String> pairs) throws IOException {
        Object value = whole == null ? null : json(whole);
        if (pairs.isEmpty()) {
            return value;
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (whole != null) {
            members.putAll(Values.asMap(value, "JSON that is given with NAME=TEXT"));
        }
        members.putAll(members(pairs));
        return members;
    }

    static Map<String, @Nullable Object> members(List<String> pairs) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            boolean json = equals > 0 && pair.charAt(equals - 1) == ':';
            String name = pair.substring(0, Math.max(0, json ? equals - 1 : equals));
            if (name.isEmpty()) {
                throw new BadValue(Values.quote(pair) + " is no pair. Write " + PAIRS);
            }
            if (members.containsKey(name)) {
                throw new BadValue(Values.quote(name) + " is given twice.");
            }
            String text = pair.substring(equals + 1);
            try {
                members.put(name, json ? Json.parse(text) : text);
            } catch (BadValue e) {
                throw new BadValue(name + ": " + e.getMessage() + " For text, write " + name + "=TEXT.", e);
            }
        }
        return members;
    }

    private static @Nullable Object json(String given) throws IOException {
        if (!given.startsWith("@")) {
            return Json.parse(given);
        }
        if (given.equals("@-")) {
            return json(System.in);
        }
        Path file = Path.of(given.substring(1));
        if (Files.isDirectory(file)) {
            throw new BadValue(Values.quote(given) + " names a folder. Name a file of JSON.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return json(in);
        }
    }

    private static @Nullable Object json(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(LARGEST + 1);
        if (bytes.length > LARGEST) {
            throw new BadValue(
                    "The JSON is past the limit of 10 MB for a request. Pass a reference to the data instead.");
        }
        return Json.parse(bytes);
    }
}
