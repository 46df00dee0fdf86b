package dev.lockstep.benchmarks.runner;

import static java.util.stream.Collectors.joining;

import dev.lockstep.benchmarks.driver.Figures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A benchmark's figures and the bars that they must meet, printed as Markdown. */
public final class Table {
    private final String title;
    private final Map<String, Figures> rows = new LinkedHashMap<>();
    private final List<String> verdicts = new ArrayList<>();
    private final List<Ratio> ratios = new ArrayList<>();
    private boolean passed = true;

    Table(String title) {
        this.title = title;
    }

    public void row(String label, Figures figures) {
        rows.put(label, figures);
        announce(title, label, figures);
    }

    /** A row that was announced when it was measured. */
    public void earlierRow(String label, Figures figures) {
        rows.put(label, figures);
    }

    /** Prints a result as soon as it is known. */
    public static void announce(String title, String label, Figures figures) {
        System.err.println(figures.names().stream()
                .map(name -> name + " " + number(figures.get(name)))
                .collect(joining("; ", title + ", " + label + ": ", "")));
    }

    public void ratio(Ratio ratio) {
        ratios.add(ratio);
        atLeast(
                "rate over that of %s (the goal is %s)".formatted(ratio.peer(), ratio.goal()),
                ratio.times(),
                ratio.bar());
    }

    List<Ratio> ratios() {
        return ratios;
    }

    public void atMost(String what, double found, double bar) {
        verdict(found <= bar, "%s: %s, at most %s".formatted(what, number(found), number(bar)));
    }

    public void atLeast(String what, double found, double bar) {
        verdict(found >= bar, "%s: %s, at least %s".formatted(what, number(found), number(bar)));
    }

    public void failed(String what, Exception failure) {
        passed = false;
        verdicts.add("- FAILED: %s: %s".formatted(what, failure));
    }

    boolean passed() {
        return passed;
    }

    private void verdict(boolean met, String text) {
        passed &= met;
        verdicts.add((met ? "- met: " : "- MISSED: ") + text);
    }

    @Override
    public String toString() {
        List<String> columns = rows.values().stream()
                .flatMap(row -> row.names().stream())
                .distinct()
                .toList();
        var cells = new ArrayList<List<String>>();
        cells.add(Stream.concat(Stream.of(title), columns.stream()).toList());
        cells.add(cells.get(0).stream().map(heading -> "---").toList());
        rows.forEach((label, row) -> cells.add(Stream.concat(
                        Stream.of(label),
                        columns.stream().map(name -> row.names().contains(name) ? number(row.get(name)) : ""))
                .toList()));
        return cells.stream().map(line -> line(line, cells)).collect(joining()) + "\n"
                + verdicts.stream().map(verdict -> verdict + "\n").collect(joining());
    }

    private static String line(List<String> line, List<List<String>> all) {
        return IntStream.range(0, line.size())
                .mapToObj(i -> {
                    int width = all.stream()
                            .mapToInt(other -> other.get(i).length())
                            .max()
                            .orElseThrow();
                    String padding = " ".repeat(width - line.get(i).length());
                    return i == 0 ? line.get(i) + padding : padding + line.get(i);
                })
                .collect(joining(" | ", "| ", " |\n"));
    }

    static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }
}
