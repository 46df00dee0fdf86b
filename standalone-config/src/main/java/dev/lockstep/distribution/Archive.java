package dev.lockstep.distribution;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Packs the distribution. Ant's own task loses symbolic links and modes, and would compress every jar again. */
public final class Archive {
    private static final int BUFFER = 1 << 16;

    private Archive() {}

    /** Takes the .tar.gz file to make, the name of its one folder, and the folders whose contents go in that. */
    public static void main(String[] args) throws IOException {
        Map<Path, Path> files = new TreeMap<>();
        for (int i = 2; i < args.length; i++) {
            Path folder = Path.of(args[i]);
            try (var found = Files.walk(folder)) {
                found.forEach(file -> files.put(Path.of(args[1]).resolve(folder.relativize(file)), file));
            }
        }
        Path unfinished = Path.of(args[0] + ".part");
        try (var gzip = new Gzip(Files.newOutputStream(unfinished));
                var tar = new TarArchiveOutputStream(new BufferedOutputStream(gzip, BUFFER), "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            for (var file : files.entrySet()) {
                String name = file.getKey().toString();
                gzip.level(
                        name.endsWith(".jar") || name.endsWith(".ear") ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
                add(tar, name, file.getValue());
            }
        }
        Files.move(unfinished, Path.of(args[0]), ATOMIC_MOVE);
    }

    /** Whatever the builder's name and umask, the files are root's, and everyone may read them. */
    private static void add(TarArchiveOutputStream tar, String name, Path file) throws IOException {
        boolean link = Files.isSymbolicLink(file);
        boolean folder = Files.isDirectory(file, NOFOLLOW_LINKS);
        var entry = link
                ? new TarArchiveEntry(name, TarConstants.LF_SYMLINK)
                : new TarArchiveEntry(folder ? name + "/" : name);
        entry.setModTime(Files.getLastModifiedTime(file, NOFOLLOW_LINKS));
        boolean runs = Files.getPosixFilePermissions(file, NOFOLLOW_LINKS).contains(PosixFilePermission.OWNER_EXECUTE);
        entry.setMode(runs ? 0755 : 0644);
        if (link) {
            entry.setLinkName(Files.readSymbolicLink(file).toString());
        } else if (!folder) {
            entry.setSize(Files.size(file));
        }
        tar.putArchiveEntry(entry);
        if (!link && !folder) {
            Files.copy(file, tar);
        }
        tar.closeArchiveEntry();
    }

    private static final class Gzip extends GZIPOutputStream {
        Gzip(OutputStream out) throws IOException {
            super(out, BUFFER);
        }

        void level(int level) {
            def.setLevel(level);
        }
    }
}
