package dev.lockstep.launcher;

import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.LastServed;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "db-url", description = "Prints the URL of a data folder's database for psql, with its password.")
final class DbUrlCommand implements Callable<Integer> {
    @Mixin
    CommonOptions common;

    @Override
    public Integer call() throws IOException {
        var served = LastServed.read(new DataFolder(common.data));
        var database = served.database();
        String url = database.libpqUrl(/* setSearchPath= */ !served.embedded());
        common.answer(
                url,
                Map.of(
                        "url",
                        url,
                        "jdbcUrl",
                        database.url(),
                        "user",
                        database.user(),
                        "password",
                        database.password()));
        return 0;
    }
}
