package dev.lockstep.benchmarks.runner;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The tables so far. Its files are written anew after each, so that a run that is stopped loses little. */
final class Report {
    private final List<Table> tables = new ArrayList<>();
    private final Path folder;

    Report(Path folder) {
        this.folder = folder;
    }

    void add(Table table) throws IOException {
        tables.add(table);
        System.out.println(table);
        Files.createDirectories(folder);
        Files.writeString(
                folder.resolve("figures.md"),
                summary() + tables.stream().map(Table::toString).collect(joining("\n")));
        if (!ratios().isEmpty()) {
            Files.writeString(folder.resolve("performance.svg"), new Chart(ratios()).svg());
        }
    }

    boolean passed() {
        return tables.stream().allMatch(Table::passed);
    }

    /** Empty if no peer ran. */
    String summary() {
        if (ratios().isEmpty()) {
            return "";
        }
        return ratios().stream()
                .map(ratio -> "| `%s` | %s | %s | %s | %s | %s | %s |\n"
                        .formatted(
                                ratio.workload(),
                                Table.number(ratio.rate()),
                                ratio.peer(),
                                Table.number(ratio.peerRate()),
                                Table.number(ratio.times()),
                                ratio.bar(),
                                ratio.goal()))
                .collect(joining("", """
                        | Workload | Lockstep per s | Best peer | Its per s | Times | Must reach | Goal |
                        |---|--:|---|--:|--:|--:|--:|
                        """, "\n"));
    }

    private List<Ratio> ratios() {
        return tables.stream().flatMap(table -> table.ratios().stream()).toList();
    }
}
