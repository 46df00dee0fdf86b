package dev.lockstep.benchmarks.archive;

import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.EngineTables;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.driver.Usage;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.UUID;

/** Feeds the relay from NAME.in to NAME.out, and checks that each order became one row and one message. */
final class RelayLoad {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final String prefix = UUID.randomUUID().toString().substring(0, 8) + "-";
    private final Set<String> expected = new HashSet<>();
    private final JMSContext jms;
    private final JMSProducer producer;
    private final Monitor database;
    private final Queue in;
    private final Queue out;

    /** The context must be transacted. */
    RelayLoad(JMSContext jms, Monitor database, String name) throws SQLException {
        this.jms = jms;
        this.database = database;
        producer = jms.createProducer();
        in = jms.createQueue(name + ".in");
        out = jms.createQueue(name + ".out");
        // In one transaction, because an earlier load's poison may still be tried.
        database.execute("truncate business; insert into business values ('" + Business.TAKEN + "', 1)");
    }

    /** The backlog appears at one commit, and the output is read afterwards, so that only the relay is timed. */
    Figures backlog(int messages, int poisoned) throws Exception {
        var places = new Random(messages);
        int poisonLeft = poisoned;
        for (int i = 0; i < messages; i++) {
            if (places.nextInt(messages - i) < poisonLeft) {
                poisonLeft--;
                producer.send(in, Orders.text(Business.TAKEN));
            } else {
                sendOrder();
            }
        }
        // Sends do not wait for the broker. This does, and is answered after them.
        jms.createQueue(in.getQueueName());

        Usage before = usage();
        long begin = System.nanoTime();
        jms.commit();
        awaitRows(begin);
        double seconds = (System.nanoTime() - begin) / 1e9;
        Figures figures = usage().addCostSince(
                        before, expected.size(), new Figures().with(Figures.RATE, expected.size() / seconds));

        checkRows(expected);
        try (var consumer = jms.createConsumer(out)) {
            while (!expected.isEmpty()) {
                receiveOrder(consumer);
            }
            checkNoMore(consumer);
        }
        return figures;
    }

    /** From before the sender's commit until the output has been received, one message at a time. */
    Figures latency(int samples) throws Exception {
        var pauses = new Random(1);
        List<Double> millis = new ArrayList<>();
        Set<String> sent = new HashSet<>();
        try (var consumer = jms.createConsumer(out)) {
            for (int i = 0; i < samples; i++) {
                Thread.sleep(10 + pauses.nextInt(20));
                String id = prefix + i;
                sent.add(id);
                expected.add(id);
                long begin = System.nanoTime();
                producer.send(in, Orders.text(id));
                jms.commit();
                receiveOrder(consumer);
                millis.add((System.nanoTime() - begin) / 1e6);
                jms.commit();
            }
            checkNoMore(consumer);
        }
        checkRows(sent);
        return new Figures().withLatencies(millis);
    }

    private void sendOrder() {
        String id = prefix + expected.size();
        expected.add(id);
        producer.send(in, Orders.text(id));
    }

    private void receiveOrder(JMSConsumer consumer) {
        String text = Objects.requireNonNull(
                consumer.receiveBody(String.class, PATIENCE.toMillis()),
                () -> expected.size() + " orders never came out");
        String id = Orders.id(text);
        Check.equal("The output", Orders.text(id), text);
        Check.equal(id + " was sent, and has not come out before", true, expected.remove(id));
    }

    private void checkNoMore(JMSConsumer consumer) {
        Check.equal("A further output", "none", Objects.toString(consumer.receiveBody(String.class, 100), "none"));
        jms.commit();
    }

    private void checkRows(Set<String> ids) throws SQLException {
        Check.equal("Rows", (long) ids.size(), rows());
        Check.equal(
                "Rows of these orders",
                (long) ids.size(),
                database.number(
                        "select count(*) from business where business_key = any(?) and step = 1 and payload = ?",
                        ids.toArray(String[]::new),
                        Business.CUSTOMER));
    }

    /** Counting takes CPU from the relay, so it is seldom until the end is near. */
    private void awaitRows(long begin) throws Exception {
        for (long rows = 0; rows < expected.size(); rows = rows()) {
            long millis = (System.nanoTime() - begin) / 1_000_000;
            if (millis > PATIENCE.toMillis()) {
                throw new IllegalStateException("Only %d of %d rows came.".formatted(rows, expected.size()));
            }
            long left = millis * (expected.size() - rows) / (rows + 1);
            Thread.sleep(Math.max(5, Math.min(250, left / 3)));
        }
    }

    private long rows() throws SQLException {
        return database.number("select count(*) - 1 from business");
    }

    private Usage usage() throws SQLException {
        return Usage.read(database, ProcessHandle.current(), EngineTables.LOCKSTEP);
    }
}
