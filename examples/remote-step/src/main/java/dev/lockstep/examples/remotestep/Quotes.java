package dev.lockstep.examples.remotestep;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonReader;
import java.io.StringReader;
import java.math.BigDecimal;

/** An ordinary message-driven bean, which knows nothing of Lockstep. It takes a request and replies in one transaction. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "shipping.quotes"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false")
        })
public class Quotes implements MessageListener {
    private static final BigDecimal BASE = new BigDecimal("4.90");
    private static final BigDecimal PER_KILO = new BigDecimal("1.20");

    @Inject
    JMSContext jms;

    @Override
    public void onMessage(Message request) {
        try (JsonReader body = Json.createReader(new StringReader(request.getBody(String.class)))) {
            BigDecimal kilos = body.readObject().getJsonNumber("kilos").bigDecimalValue();
            JsonObject quote = Json.createObjectBuilder()
                    .add("price", BASE.add(PER_KILO.multiply(kilos)))
                    .add("by", "worker")
                    .build();
            jms.createProducer()
                    .setJMSCorrelationID(request.getJMSCorrelationID())
                    .send(request.getJMSReplyTo(), quote.toString());
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
