package dev.lockstep.benchmarks.runner;

import dev.lockstep.benchmarks.server.Server;
import java.util.List;

/** One table of the report. To add one, implement this and list it in {@link RunCommand}. */
public interface Benchmark {

    /** What it runs on. A benchmark of Lockstep alone ignores the engines. */
    record Setting(Server server, Options options, List<Engine> engines) {}

    /** Adds rows and bars to the table, and throws if a result is wrong. */
    void run(Setting setting, Table table) throws Exception;
}
