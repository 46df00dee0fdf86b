package dev.lockstep.launcher.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
    @TempDir
    Path root;

    @Test
    void eachFolderHasANameOfItsOwnThatMovesWithIt() throws IOException {
        String name = DataFolder.open(root.resolve("a")).nodeName();
        Files.move(root.resolve("a"), root.resolve("moved"));

        assertThat(DataFolder.open(root.resolve("moved")).nodeName()).isEqualTo(name);
        assertThat(DataFolder.open(root.resolve("b")).nodeName()).isNotEqualTo(name);
    }

    @Test
    void aFolderWithATransactionLogIsNotGivenANewName() throws IOException {
        var folder = DataFolder.open(root);
        Files.createDirectory(folder.wildflyData().resolve("tx-object-store"));

        assertThatThrownBy(folder::nodeName).hasMessageContaining("node-name is missing");
    }
}
