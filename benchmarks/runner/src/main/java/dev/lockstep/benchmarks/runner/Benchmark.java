package dev.lockstep.benchmarks.runner;

import dev.lockstep.benchmarks.server.Server;
import java.util.List;
import java.util.Map;

/** One table of the report. To add one, implement this and list it in {@link RunCommand}. */
public interface Benchmark {

    /**
     * What it runs on. A benchmark of Lockstep alone ignores the engines.
     *
     * @param chosen the engines of every benchmark in this run
     */
    record Setting(Server server, Options options, List<Engine> engines, Map<String, List<Engine>> chosen) {
        public Profiler profiler() {
            return new Profiler(server, options);
        }
    }

    /** Adds rows and bars to the table, and throws if a result is wrong. */
    void run(Setting setting, Table table) throws Exception;
}
