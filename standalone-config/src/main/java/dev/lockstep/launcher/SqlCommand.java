package dev.lockstep.launcher;

import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.database.SqlResult;
import dev.lockstep.launcher.folder.PrivateFiles;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Runs SQL on a data folder's database, in one transaction.")
final class SqlCommand implements Callable<Integer> {
    @Mixin
    CommonOptions common;

    @Parameters(arity = "0..1", paramLabel = "SQL", description = "Statements, or the name of a .sql file.")
    @Nullable
    String statements;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A file of statements, in UTF-8.")
    @Nullable
    Path file;

    @Option(names = "--database", paramLabel = "NAME", description = "Another database of the same server.")
    @Nullable
    String sibling;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String sql = sql();
        FolderDatabase.use(common.data, database -> run(sql, database));
        return 0;
    }

    private String sql() throws IOException {
        if (file != null && statements == null) {
            return PrivateFiles.read(file);
        }
        if (file == null && statements != null) {
            boolean namesFile = statements.endsWith(".sql")
                    && (!statements.contains(" ") || Files.isRegularFile(Path.of(statements)));
            return namesFile ? PrivateFiles.read(Path.of(statements)) : statements;
        }
        throw new Refusal("Give either a statement or --file, like: lockstep sql 'SELECT now()'");
    }

    private void run(String sql, Database database) throws SQLException {
        List<SqlResult> results = SqlResult.of(sql, sibling == null ? database : database.sibling(sibling));
        String tables = results.stream()
                .filter(result -> results.size() == 1 || !result.columns().isEmpty())
                .map(SqlResult::table)
                .collect(Collectors.joining("\n\n"));
        common.answer(tables.isEmpty() ? "%d statements done".formatted(results.size()) : tables, results);
    }
}
