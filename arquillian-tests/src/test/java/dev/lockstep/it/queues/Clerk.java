package dev.lockstep.it.queues;

import dev.lockstep.api.WorkflowStep;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A bean that sends first and writes afterwards, which is the worse order. */
@Stateless
public class Clerk {
    @Resource
    DataSource database;

    @Inject
    JMSContext jms;

    public record Entry(String table, int n) {}

    @WorkflowStep("sendAndWrite")
    public void sendAndWrite(Entry entry) throws SQLException {
        jms.createProducer().send(jms.createQueue(entry.table() + ".out"), String.valueOf(entry.n()));
        try (Connection connection = database.getConnection();
                var insert = connection.prepareStatement("insert into " + entry.table() + " (n) values (?)")) {
            insert.setInt(1, entry.n());
            insert.executeUpdate();
        }
    }
}
