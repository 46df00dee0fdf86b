package dev.lockstep.it.transactions;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Holds a thread of the server until the test lets it through. It is a file, so it outlives a crash. */
public record Gate(String path) {
    public static Gate closed() {
        try {
            Path folder = Path.of(System.getProperty("lockstep.servers", "target/servers"), "gates");
            return new Gate(Files.createTempFile(Files.createDirectories(folder), "gate", "")
                    .toAbsolutePath()
                    .toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Gate open() {
        try {
            Files.write(opening(), new byte[0]);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long arrivals() {
        return Path.of(path).toFile().length();
    }

    public void arrive() {
        try {
            Files.write(Path.of(path), new byte[1], APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void pass() {
        arrive();
        try {
            while (!Files.exists(opening())) {
                Thread.sleep(20);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private Path opening() {
        return Path.of(path + ".open");
    }
}
