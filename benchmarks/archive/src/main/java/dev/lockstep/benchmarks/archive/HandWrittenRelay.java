package dev.lockstep.benchmarks.archive;

import dev.lockstep.benchmarks.driver.Business;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The relay as it is written without an engine: a receive, an insert and a send in one XA transaction. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "mdb.in"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false"),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "60"),
            @ActivationConfigProperty(propertyName = "consumerWindowSize", propertyValue = "16384")
        })
public class HandWrittenRelay implements MessageListener {
    @Resource(lookup = "java:/jdbc/Lockstep")
    DataSource database;

    @Resource(lookup = "java:/JmsXA")
    ConnectionFactory broker;

    /** Kept, because looking it up asks the broker. */
    private @Nullable Queue out;

    @Override
    public void onMessage(Message message) {
        try (var connection = database.getConnection();
                var jms = broker.createContext()) {
            String text = message.getBody(String.class);
            Business.insertRow(connection, Orders.id(text), 1);
            if (out == null) {
                out = jms.createQueue("mdb.out");
            }
            jms.createProducer().send(out, text);
        } catch (JMSException | SQLException e) {
            throw new EJBException(e);
        }
    }
}
