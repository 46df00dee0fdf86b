package dev.lockstep.benchmarks.driver;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The code that every engine's steps run, and the signals that spare the driver from polling the database. */
public final class Business {
    public static final String CUSTOMER = "customer-42";
    public static final long AMOUNT = 1999;

    /** A key that has its row already, so that a message with it is poison. */
    public static final String TAKEN = "taken";

    private static final LongAdder COUNTED_TO_TEN = new LongAdder();
    private static final Map<String, Instant> FIRED_AT = new ConcurrentHashMap<>();
    private static final Map<String, CompletableFuture<Boolean>> SIGNALS = new ConcurrentHashMap<>();

    private Business() {}

    public static void emptyTable(Monitor database) throws SQLException {
        database.execute("""
                create table if not exists business (
                    business_key text, step int, status text, payload text, primary key (business_key, step));
                truncate business
                """);
    }

    public static Map<String, Object> input() {
        return new HashMap<>(Map.of("counter", 0, "customer", CUSTOMER, "amount", AMOUNT));
    }

    public static int increment(int counter) {
        if (counter + 1 == Workload.STEPS) {
            COUNTED_TO_TEN.increment();
        }
        return counter + 1;
    }

    public static void insertRow(Connection connection, String key, int step) {
        try (var insert = connection.prepareStatement("insert into business values (?, ?, 'new', ?)")) {
            insert.setString(1, key);
            insert.setInt(2, step);
            insert.setString(3, CUSTOMER);
            insert.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void updateRow(Connection connection, String key) {
        try (var update = connection.prepareStatement(
                "update business set status = 'done' where business_key = ? and step = 1")) {
            update.setString(1, key);
            update.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void timerFired(String key) {
        FIRED_AT.put(key, Instant.now());
    }

    /** Waits for a later {@link #signal}. */
    public static Contender.Pending expect(String key) {
        var signal = new CompletableFuture<Boolean>();
        SIGNALS.put(key, signal);
        return () -> signal.get(2, MINUTES);
    }

    public static void signal(String key) {
        Objects.requireNonNull(SIGNALS.remove(key), () -> key + " ended twice").complete(true);
    }

    static long countedToTen() {
        return COUNTED_TO_TEN.sum();
    }

    static Instant firedAt(String key) {
        return Objects.requireNonNull(FIRED_AT.remove(key), () -> key + " ended without its timer's step");
    }
}
