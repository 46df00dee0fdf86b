package dev.lockstep.it.server;

import dev.lockstep.it.harness.IdleResource;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.transaction.TransactionManager;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Application;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import javax.transaction.xa.Xid;

/** A user's bean that writes an entry to the table and the queue of one name, in one transaction. */
@Stateless
@Path("{name}")
public class Ledger {
    public static final String HANGING = "Hanging after the decision";

    @ApplicationPath("/")
    public static class Root extends Application {}

    @Resource
    DataSource database;

    @Resource(lookup = "java:/jdbc/LockstepPlain")
    DataSource plain;

    @Resource(lookup = "java:/TransactionManager")
    TransactionManager transactions;

    @Inject
    JMSContext jms;

    @POST
    public void enter(@PathParam("name") String name, String entry) throws SQLException {
        try (var connection = database.getConnection();
                var insert = connection.prepareStatement("INSERT INTO " + name + " VALUES (?)")) {
            insert.setString(1, entry);
            insert.execute();
        }
        jms.createProducer().send(jms.createQueue(name), entry);
    }

    @POST
    @Path("swallowing-an-error")
    public void enterAndSwallow(@PathParam("name") String name, String entry) throws SQLException {
        enter(name, entry);
        try (var connection = database.getConnection();
                var statement = connection.createStatement()) {
            statement.execute("SELECT 1 / 0");
        } catch (SQLException swallowed) {
            // As careless beans do.
        }
    }

    /** Resources commit in the order in which they joined, so the halt leaves the row and the message prepared. */
    @POST
    @Path("halting-after-the-decision")
    public void enterAndHalt(@PathParam("name") String name, String entry) throws Exception {
        transactions
                .getTransaction()
                .enlistResource(new BeforeCommit(() -> Runtime.getRuntime().halt(9)));
        enter(name, entry);
    }

    @POST
    @Path("hanging-after-the-decision")
    public void enterAndHang(@PathParam("name") String name, String entry) throws Exception {
        transactions.getTransaction().enlistResource(new BeforeCommit(() -> {
            System.out.println(HANGING);
            new Semaphore(0).acquireUninterruptibly();
        }));
        enter(name, entry);
    }

    /** The row and the message are prepared, and then the connection is cut before the row's commit. */
    @POST
    @Path("losing-the-connection")
    public void enterAndLoseConnection(@PathParam("name") String name, String entry) throws Exception {
        int[] backend = new int[1];
        transactions.getTransaction().enlistResource(new BeforeCommit(() -> terminate(backend[0])));
        enter(name, entry);
        try (var connection = database.getConnection();
                var statement = connection.createStatement();
                var row = statement.executeQuery("SELECT pg_backend_pid()")) {
            row.next();
            backend[0] = row.getInt(1);
        }
    }

    private void terminate(int backend) {
        try (var connection = plain.getConnection();
                var statement = connection.createStatement()) {
            statement.execute("SELECT pg_terminate_backend(" + backend + ", 10000)");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private record BeforeCommit(Runnable hook) implements IdleResource {
        @Override
        public void commit(Xid xid, boolean onePhase) {
            hook.run();
        }
    }
}
