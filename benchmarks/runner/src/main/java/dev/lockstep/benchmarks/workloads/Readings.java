package dev.lockstep.benchmarks.workloads;

import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Rest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times the lists, searches and pages of a server that {@link Scale} has filled. */
record Readings(Rest rest, Table table) {
    private static final int PAGE = 50;

    /** The driver prepares a statement at its fifth use, and PostgreSQL may keep a plan from the fifth use of that. */
    private static final int WARM_UP = 12;

    private static final int TIMES = 5;

    /** Each filter alone, matching many, few and none; and then every two of them. */
    void searches(String parent) throws IOException {
        var hits = new LinkedHashMap<String, Integer>();
        for (String many : List.of(
                "workflow=scale",
                "version=1",
                "status=waiting",
                "status=completed",
                "status=faulted",
                "label=region:east",
                "label=origin:import",
                "error=payment",
                "step=payment",
                "parent=" + parent)) {
            hits.put(many, PAGE);
        }
        List.of("workflow=long-history", "key=sleep-7", "label=customer:end-7").forEach(one -> hits.put(one, 1));
        List.of("workflow=none", "version=9", "status=suspended", "key=none", "label=no:ne", "error=none", "step=none")
                .forEach(none -> hits.put(none, 0));

        Map<String, Figures> times = new LinkedHashMap<>();
        for (var filter : hits.entrySet()) {
            String path = "/api/instances?" + filter.getKey();
            Check.equal(
                    "Found by " + path,
                    filter.getValue(),
                    rest.get(path).json().path("items").size());
            times.put(filter.getKey(), show(path, time(path, WARM_UP)));
        }
        slowest("search by one filter", times, 100);

        times.clear();
        List<String> filters = List.copyOf(hits.keySet());
        for (int i = 0; i < filters.size(); i++) {
            for (String other : filters.subList(0, i)) {
                String name = other.substring(0, other.indexOf('='));
                if (name.equals("label") || !filters.get(i).startsWith(name)) {
                    String both = other + "&" + filters.get(i);
                    times.put(both, time("/api/instances?" + both, 1));
                }
            }
        }
        slowest("of " + times.size() + " searches by two filters", times, 100);
    }

    void lists(String talkative, int entries) throws IOException {
        String history = "/api/instances/" + talkative + "/history";
        each(
                "list",
                100,
                "/api/instances",
                "/api/instances?limit=1000",
                history,
                history + "?after=" + (entries - PAGE),
                "/api/tasks",
                "/api/dead-letters",
                "/api/workflows",
                "/api/bulk");
    }

    void pages(String ordinary, String talkative) throws IOException {
        each(
                "page",
                200,
                "/console",
                "/console/instances",
                "/console/instances?workflow=scale&status=waiting&step=payment",
                "/console/instances?status=faulted&error=payment",
                "/console/instances?label=origin:import",
                "/console/instances?key=sleep-7",
                "/console/instances/" + ordinary,
                "/console/instances/" + talkative,
                "/console/faults",
                "/console/dead-letters",
                "/console/tasks",
                "/console/workflows");
    }

    private void each(String what, int bar, String... paths) throws IOException {
        Map<String, Figures> times = new LinkedHashMap<>();
        for (String path : paths) {
            try {
                times.put(path, show(path, time(path, WARM_UP)));
            } catch (IllegalStateException refused) {
                table.failed(path, refused);
            }
        }
        slowest(what, times, bar);
    }

    private Figures show(String path, Figures figures) {
        table.row(path.replaceAll("-[-0-9a-f]{23}", "…"), figures);
        return figures;
    }

    private void slowest(String what, Map<String, Figures> times, int bar) {
        times.entrySet().stream()
                .max((a, b) -> Double.compare(
                        a.getValue().get(Figures.P50), b.getValue().get(Figures.P50)))
                .ifPresent(worst -> table.atMost(
                        "ms of the slowest %s (%s)".formatted(what, worst.getKey()),
                        worst.getValue().get(Figures.P50),
                        bar));
    }

    private Figures time(String path, int warmUp) throws IOException {
        List<Double> millis = new ArrayList<>();
        for (int i = 0; i < warmUp + TIMES; i++) {
            long begin = System.nanoTime();
            rest.get(path).expectSuccess();
            millis.add((System.nanoTime() - begin) / 1e6);
        }
        return new Figures()
                .withLatencies(millis.subList(warmUp, millis.size()))
                .with("first ms", millis.get(0));
    }
}
