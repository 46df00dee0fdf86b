package dev.lockstep.benchmarks.runner;

import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.server.Server;
import dev.lockstep.benchmarks.workloads.Comparison;
import dev.lockstep.benchmarks.workloads.Endurance;
import dev.lockstep.benchmarks.workloads.FanIn;
import dev.lockstep.benchmarks.workloads.ForEach;
import dev.lockstep.benchmarks.workloads.Payloads;
import dev.lockstep.benchmarks.workloads.Relay;
import dev.lockstep.benchmarks.workloads.RowTriggers;
import dev.lockstep.benchmarks.workloads.Scale;
import dev.lockstep.benchmarks.workloads.StartLatency;
import dev.lockstep.benchmarks.workloads.Startup;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        sortOptions = false,
        description = "Starts a server, runs workloads on it and prints the figures. "
                + "Exits with 1 if a result is wrong or a bar is missed.")
public final class RunCommand implements Callable<Integer> {
    private static final Map<String, Benchmark> BENCHMARKS = benchmarks();
    private static final List<String> BY_DEFAULT = Stream.concat(
                    Workload.COMPARED.stream().map(Workload::label), Stream.of("relay", "start-latency", "payloads"))
            .toList();

    @Parameters(
            paramLabel = "WORKLOAD[:ENGINE,...]",
            completionCandidates = Names.class,
            description = "Of ${COMPLETION-CANDIDATES}. The default is those from straight to payloads.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> asked = List.of();

    @Mixin
    Options options;

    @Spec
    CommandSpec spec;

    /** They run in this order, so that {@code startup} sees a server that has done nothing. */
    private static Map<String, Benchmark> benchmarks() {
        var all = new LinkedHashMap<String, Benchmark>();
        all.put("startup", new Startup());
        var comparison = new Comparison();
        for (Workload workload : Workload.COMPARED) {
            all.put(workload.label(), (setting, table) -> comparison.run(workload, setting, table));
        }
        all.put("relay", new Relay());
        all.put("start-latency", new StartLatency());
        all.put("payloads", new Payloads());
        all.put("for-each", new ForEach());
        all.put("fan-in", new FanIn());
        all.put("row-triggers", new RowTriggers());
        all.put("scale", new Scale());
        all.put("endurance", new Endurance());
        return all;
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new RunCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Map<String, List<Engine>> chosen = chosen();
        if (options.measure < 1 || options.repeats < 1 || options.clients < 1) {
            throw new ParameterException(spec.commandLine(), "--measure, --repeats and --clients must be 1 or more.");
        }
        Runtime.getRuntime().addShutdownHook(new Thread(RunCommand::stopChildren));
        var report = new Report(options.report);
        try (var server = new Server(options.checkout, options.portOffset, options.serveOptions)) {
            server.start();
            for (var benchmark : BENCHMARKS.entrySet()) {
                List<Engine> engines = chosen.get(benchmark.getKey());
                if (engines != null) {
                    var setting = new Benchmark.Setting(server, options, engines, chosen);
                    report.add(run(benchmark.getKey(), benchmark.getValue(), setting));
                }
            }
            System.out.print(report.summary());
            System.err.println("The report is in " + options.report);
            server.checkInvariants();
        }
        return report.passed() ? 0 : 1;
    }

    private static Table run(String name, Benchmark benchmark, Benchmark.Setting setting) {
        var table = new Table(name);
        try {
            benchmark.run(setting, table);
        } catch (Exception e) {
            table.failed(name, e);
        }
        return table;
    }

    private Map<String, List<Engine>> chosen() {
        var chosen = new LinkedHashMap<String, List<Engine>>();
        List<Engine> engines = options.engines != null
                ? options.engines
                : Stream.of(Engine.values())
                        .filter(engine -> asked.isEmpty() || !engine.isPeer())
                        .toList();
        for (String word : asked.isEmpty() ? BY_DEFAULT : asked) {
            String[] parts = word.split(":", 2);
            if (!BENCHMARKS.containsKey(parts[0])) {
                throw unknown("workload", parts[0], BENCHMARKS.keySet());
            }
            chosen.put(
                    parts[0],
                    parts.length == 1
                            ? engines
                            : Stream.of(parts[1].split(",")).map(this::engine).toList());
        }
        return chosen;
    }

    private Engine engine(String name) {
        try {
            return Engine.valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw unknown("engine", name, List.of(Engine.values()));
        }
    }

    private ParameterException unknown(String what, String name, Object known) {
        return new ParameterException(
                spec.commandLine(), "There is no %s '%s'. Choose from %s.".formatted(what, name, known));
    }

    /** After Ctrl-C or SIGTERM, the server or a peer may still be running. */
    private static void stopChildren() {
        ProcessHandle.current().children().forEach(child -> {
            child.destroy();
            child.onExit().join();
        });
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return BENCHMARKS.keySet().iterator();
        }
    }
}
