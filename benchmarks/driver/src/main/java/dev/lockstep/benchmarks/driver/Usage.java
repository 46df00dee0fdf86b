package dev.lockstep.benchmarks.driver;

import java.sql.SQLException;

/** Counters that only grow. Two readings give the cost of what happened between them. */
public record Usage(long jvmCpu, long postgresCpu, long commits, long engineSql, long allSql, long stored, long wal) {

    public static Usage read(Monitor database, ProcessHandle jvm, EngineTables tables) throws SQLException {
        return new Usage(
                Processes.cpuMillis(jvm),
                Processes.cpuMillis(database.postmaster()),
                database.commits(),
                database.statements(tables.pattern()),
                database.statements("."),
                database.storedBytes(),
                database.walBytes());
    }

    public Figures addCostSince(Usage start, double instances, Figures figures) {
        return figures.with(Figures.CPU, (jvmCpu - start.jvmCpu + postgresCpu - start.postgresCpu) / instances)
                .with("of it PG", (postgresCpu - start.postgresCpu) / instances)
                .with(Figures.COMMITS, (commits - start.commits) / instances)
                .with(Figures.STATEMENTS, (engineSql - start.engineSql) / instances)
                .with("all SQL", (allSql - start.allSql) / instances)
                .with(Figures.STORED, (stored - start.stored) / instances)
                .with(Figures.WAL, (wal - start.wal) / instances);
    }
}
