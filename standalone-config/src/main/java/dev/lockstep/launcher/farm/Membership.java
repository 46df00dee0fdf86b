package dev.lockstep.launcher.farm;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.launcher.folder.PrivateFiles;
import dev.lockstep.launcher.process.Refusal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A node's place among those that share its database, from before WildFly starts until after it has stopped. */
public final class Membership {
    private final DataFolder folder;
    private final Database database;
    private final Collection<Database> allDatabases;
    private final BrokerSetup broker;
    private final boolean switchBroker;
    private final NameClaim claim;
    private final Thread heartbeat = new Thread(this::beat, "heartbeat");
    private volatile boolean lost;
    private volatile boolean leaving;
    private volatile boolean followsCleanStop;

    public Membership(
            DataFolder folder,
            Database database,
            Collection<Database> allDatabases,
            BrokerSetup broker,
            boolean switchBroker)
            throws IOException {
        this.folder = folder;
        this.database = database;
        this.allDatabases = allDatabases;
        this.broker = broker;
        this.switchBroker = switchBroker;
        String name = folder.nodeName();
        claim = new NameClaim(
                name, folder.id(), broker.outsideUrl(), NameClaim.runPrefix(name) + PrivateFiles.randomHex(8));
    }

    /** Takes the node's name, and yields the variables that WildFly needs. */
    public Map<String, String> join() throws IOException, InterruptedException {
        try (var tables = SharedTables.open(database)) {
            tables.create();
            NameClaim.Holder last = claim.awaitFree(tables);
            if (last != null) {
                new Move(claim, last).check(tables, allDatabases, switchBroker);
            } else if (folder.hasBrokerJournal()) {
                // It was served on another database.
                new Move(claim, new NameClaim.Holder(0, claim.folder(), "", "", "", true, false))
                        .check(tables, allDatabases, switchBroker);
            }
            requireBrokerLikeTheOthers(tables);
            followsCleanStop = last == null || last.run().isEmpty();
            var variables = new HashMap<>(broker.variables());
            variables.put("LOCKSTEP_TRANSACTION_LOG_PREFIX", Move.logPrefix(claim.take(tables, last)));
            variables.put("LOCKSTEP_RUN", claim.run());
            variables.put(
                    "LOCKSTEP_BROKER_CLUSTER_PASSWORD",
                    broker.clustered() ? tables.secret("cluster-password") : PrivateFiles.newPassword());
            heartbeat.setDaemon(true);
            heartbeat.start();
            return variables;
        } catch (SQLException e) {
            throw refusal(e);
        }
    }

    /** Tells where admin's password is. */
    public String setUpAdmin() throws IOException {
        try (var tables = SharedTables.open(database)) {
            return new Users(tables).setUpAdmin(folder, System.getenv(Users.ADMIN_PASSWORD_VARIABLE));
        } catch (SQLException e) {
            throw refusal(e);
        }
    }

    /** Whether another node has taken the name over. */
    public boolean isLost() {
        return lost;
    }

    public Refusal nameLost() {
        return new Refusal("Another node took the name %s while this one was silent, so this one has stopped."
                .formatted(claim.name()));
    }

    /** A run that never came up has not settled what the one before it left. */
    public void leave(boolean inGoodOrder, boolean cameUp, Consumer<String> warnings) {
        leaving = true;
        if (inGoodOrder && (cameUp || followsCleanStop)) {
            try (var tables = SharedTables.open(database)) {
                claim.release(tables);
            } catch (SQLException e) {
                warnings.accept("The stop could not be noted in the database: " + e.getMessage());
            }
        }
    }

    private void requireBrokerLikeTheOthers(SharedTables tables) throws SQLException {
        List<String> others = claim.othersOfAnotherKind(tables);
        if (!others.isEmpty()) {
            throw new Refusal(
                    "The running nodes %s have %s --broker-url, so this one's messages would not reach them. Give"
                                    .formatted(others, claim.broker().isEmpty() ? "a" : "no")
                            + " all nodes the same.");
        }
    }

    private void beat() {
        while (!leaving && !lost) {
            try (var tables = SharedTables.open(database)) {
                tables.connection().setNetworkTimeout(Runnable::run, 3_000);
                while (!leaving && claim.renew(tables)) {
                    pause();
                }
                lost = !leaving;
            } catch (SQLException databaseIsAway) {
                pause();
            }
        }
    }

    private static void pause() {
        LockSupport.parkNanos(SECONDS.toNanos(1));
    }

    private Refusal refusal(SQLException cause) {
        return new Refusal(
                "Cannot use the schema lockstep_farm in %s: %s".formatted(database, cause.getMessage()), cause);
    }
}
