package dev.lockstep.launcher.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Small text files that only their owner can read, and that a crash leaves either whole or as they were. */
public final class PrivateFiles {
    private static final SecureRandom RANDOM = new SecureRandom();

    private PrivateFiles() {}

    public static void write(Path file, String text) throws IOException {
        Path folder = file.resolveSibling(".");
        // Temporary files are made with mode 600.
        Path draft = Files.createTempFile(folder, ".draft", "");
        Files.writeString(draft, text, UTF_8, WRITE, SYNC);
        Files.move(draft, file, ATOMIC_MOVE);
        sync(folder);
    }

    public static void sync(Path folder) throws IOException {
        try (var entries = FileChannel.open(folder)) {
            entries.force(true);
        }
    }

    public static String read(Path file) throws IOException {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new Refusal(file + " is not UTF-8 text. Save it as UTF-8.", e);
        }
    }

    /** The file's one line, which is made if the file is not there yet. */
    public static String keep(Path file, Supplier<String> first) throws IOException {
        if (!Files.exists(file)) {
            write(file, first.get() + "\n");
        }
        String line = read(file).strip();
        if (line.isEmpty()) {
            throw new Refusal(file + " is empty. Put its value back, or delete it to have a new one made.");
        }
        return line;
    }

    /** A file that is not there has no properties. */
    public static Map<String, String> readProperties(Path file) throws IOException {
        var properties = new Properties();
        if (Files.exists(file)) {
            try {
                properties.load(new StringReader(read(file)));
            } catch (IllegalArgumentException e) {
                throw new Refusal(file + " has a malformed escape. Write a backslash as \\\\.", e);
            }
        }
        var values = new TreeMap<String, String>();
        properties.stringPropertyNames().forEach(name -> values.put(name, properties.getProperty(name)));
        return values;
    }

    public static void writeProperties(Path file, String comment, Map<String, String> values) throws IOException {
        var properties = new Properties();
        properties.putAll(values);
        var text = new StringWriter();
        properties.store(text, comment);
        write(file, text.toString());
    }

    public static String newPassword() {
        return randomHex(16);
    }

    public static String randomHex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
