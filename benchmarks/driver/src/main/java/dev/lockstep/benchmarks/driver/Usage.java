package dev.lockstep.benchmarks.driver;

import java.sql.SQLException;

/** Counters that only grow. Two readings give the cost of what happened between them. */
record Usage(long jvmCpu, long postgresCpu, long commits, long engineSql, long allSql, long stored, long wal) {

    static Usage read(Monitor database, Contender engine) throws SQLException {
        return new Usage(
                Processes.cpuMillis(engine.process()),
                Processes.cpuMillis(database.postmaster()),
                database.commits(),
                database.statements(engine.tables().pattern()),
                database.statements("."),
                database.storedBytes(),
                database.walBytes());
    }

    Figures addCostSince(Usage start, double instances, Figures figures) {
        return figures.with("CPU ms", (jvmCpu - start.jvmCpu + postgresCpu - start.postgresCpu) / instances)
                .with("of it PG", (postgresCpu - start.postgresCpu) / instances)
                .with(Figures.COMMITS, (commits - start.commits) / instances)
                .with(Figures.STATEMENTS, (engineSql - start.engineSql) / instances)
                .with("all SQL", (allSql - start.allSql) / instances)
                .with(Figures.STORED, (stored - start.stored) / instances)
                .with("WAL B", (wal - start.wal) / instances);
    }
}
