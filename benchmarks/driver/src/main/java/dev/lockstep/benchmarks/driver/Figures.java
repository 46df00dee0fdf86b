package dev.lockstep.benchmarks.driver;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Named numbers, in the order of a table's columns. They travel to another JVM as text. */
public final class Figures {
    public static final String RATE = "per s";
    public static final String P50 = "p50 ms";
    public static final String P99 = "p99 ms";
    public static final String CPU = "CPU ms";
    public static final String WAL = "WAL B";
    public static final String COMMITS = "commits";
    public static final String STATEMENTS = "engine SQL";
    public static final String STORED = "stored B";

    private final Map<String, Double> values = new LinkedHashMap<>();

    public Figures with(String name, double value) {
        values.put(name, value);
        return this;
    }

    public Figures withLatencies(List<Double> millis) {
        return with(P50, percentile(millis, 0.5)).with(P99, percentile(millis, 0.99));
    }

    public double get(String name) {
        return Objects.requireNonNull(values.get(name), name);
    }

    public List<String> names() {
        return List.copyOf(values.keySet());
    }

    /** The medians of some measurements, and how far their rates lay apart. */
    public static Figures repeat(int times, Callable<Figures> measurement) throws Exception {
        var runs = new ArrayList<Figures>();
        for (int i = 0; i < times; i++) {
            runs.add(measurement.call());
        }
        Figures median = median(runs);
        if (!median.values.containsKey(RATE)) {
            return median;
        }
        var rates = runs.stream().mapToDouble(run -> run.get(RATE)).summaryStatistics();
        return median.with("spread %", 100 * (rates.getMax() - rates.getMin()) / rates.getAverage());
    }

    /** Each figure's median, which of an even number of runs is the lower one. */
    public static Figures median(List<Figures> runs) {
        var median = new Figures();
        for (String name : runs.get(0).names()) {
            median.with(name, percentile(runs.stream().map(run -> run.get(name)).toList(), 0.5));
        }
        return median;
    }

    public static Figures parse(String text) {
        var figures = new Figures();
        text.lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> figures.with(pair[0], Double.parseDouble(pair[1])));
        return figures;
    }

    @Override
    public String toString() {
        return values.entrySet().stream().map(Object::toString).collect(joining("\n"));
    }

    private static double percentile(List<Double> values, double fraction) {
        return values.stream().sorted().toList().get((int) Math.ceil(fraction * values.size()) - 1);
    }
}
