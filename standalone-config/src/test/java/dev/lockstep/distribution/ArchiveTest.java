package dev.lockstep.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    @Test
    void linksAndProgramsSurviveAndEveryoneMayReadWhateverTheUmask(@TempDir Path work) throws IOException {
        Path home = Files.createDirectory(work.resolve("home"));
        Path manual = Files.createDirectory(work.resolve("manual"));
        Files.setPosixFilePermissions(
                Files.writeString(home.resolve("run"), "#!"), PosixFilePermissions.fromString("rwx------"));
        Files.setPosixFilePermissions(
                Files.write(home.resolve("a.jar"), new byte[200_000]), PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(home.resolve("link"), Path.of("run"));
        Files.write(manual.resolve("z.md"), new byte[300_000]);
        Path archive = work.resolve("x.tar.gz");

        Archive.main(new String[] {archive.toString(), "x", home.toString(), manual.toString()});

        var entries = new ArrayList<String>();
        try (var tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
            for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                entries.add("%s %o %s"
                        .formatted(
                                entry.getName(),
                                entry.getMode(),
                                entry.isSymbolicLink() ? entry.getLinkName() : tar.readAllBytes().length));
            }
        }
        assertThat(entries)
                .containsExactly(
                        "x/ 755 0", "x/a.jar 644 200000", "x/link 755 run", "x/run 755 2", "x/z.md 644 300000");
    }
}
