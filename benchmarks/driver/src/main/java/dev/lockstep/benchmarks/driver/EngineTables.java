package dev.lockstep.benchmarks.driver;

/**
 * Where an engine keeps its own records.
 *
 * @param pattern a regular expression that finds them in a statement
 * @param countCompleted a query for the number of instances that it has recorded as completed
 */
public record EngineTables(String pattern, String countCompleted) {
    public static final EngineTables LOCKSTEP =
            new EngineTables("lockstep\"?\\.", "select count(*) from lockstep.instance where status = 'completed'");
}
