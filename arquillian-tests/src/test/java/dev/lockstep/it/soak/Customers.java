package dev.lockstep.it.soak;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Server;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Order transfers and collect receipts, through every crash. Most orders have no key and are never repeated, since a
 * key would hide a transfer that the engine had started twice.
 */
final class Customers implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int BATCH = 50;
    private static final int PAUSE_MILLIS = 250;

    private final Site site;
    private final Ledger ledger;
    private final List<Thread> orderers = new ArrayList<>();
    private final List<Thread> collectors = new ArrayList<>();
    private volatile boolean ordering = true;
    private volatile boolean collecting = true;

    private interface Errand {
        void run() throws JMSException, IOException, InterruptedException;
    }

    Customers(Site site, Ledger ledger) {
        this.site = site;
        this.ledger = ledger;
        for (Server node : site.nodes) {
            orderers.add(repeat(() -> ordering, () -> orderByJms(node)));
        }
        for (int i = 0; i < 2; i++) {
            // Each keeps to a node, or a frozen one would soon hold them all.
            Server node = site.nodes.get(i % site.nodes.size());
            orderers.add(repeat(() -> ordering, () -> orderOnce(node)));
            orderers.add(repeat(() -> ordering, () -> orderUntilAnswered(node)));
        }
        // Each from one node alone, so that in a cluster the other's receipts must cross over.
        collectors.add(repeat(() -> collecting, () -> collect(site.nodes.get(0), Bank.DONE)));
        collectors.add(repeat(() -> collecting, () -> collect(site.nodes.get(site.nodes.size() - 1), Bank.REFUSED)));
    }

    void stopOrdering() {
        ordering = false;
        orderers.forEach(Customers::join);
    }

    @Override
    public void close() {
        stopOrdering();
        collecting = false;
        collectors.forEach(Customers::join);
    }

    private void orderByJms(Server node) throws JMSException, IOException, InterruptedException {
        try (Connection connection = site.jms(node).connect()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageProducer inbox = session.createProducer(session.createQueue(Jms.INBOX));
            while (awaitRoom()) {
                List<Transfer> batch =
                        Stream.generate(ledger::order).limit(BATCH).toList();
                for (Transfer transfer : batch) {
                    Message message = session.createTextMessage(JSON.writeValueAsString(transfer.input()));
                    message.setStringProperty("workflow", transfer.workflow());
                    inbox.send(message);
                }
                session.commit();
                batch.forEach(transfer -> ledger.acknowledge(transfer, "JMS"));
                letANodeBoot(BATCH);
            }
        }
    }

    private void orderOnce(Server node) throws InterruptedException {
        if (ledger.wantsMore()) {
            Transfer transfer = ledger.order();
            Answer answer = post(node, transfer, Map.of("input", transfer.input()));
            if (answer != null && answer.status() == 201) {
                ledger.acknowledge(transfer, "REST");
            } else if (answer != null && answer.body().contains("Nothing was done")) {
                ledger.decline(transfer);
            }
        } else {
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    private void orderUntilAnswered(Server first) throws InterruptedException {
        if (!ledger.wantsMore()) {
            Thread.sleep(PAUSE_MILLIS);
            return;
        }
        Transfer transfer = ledger.order();
        for (Server node = first; ordering; node = anyNode()) {
            Answer answer = post(node, transfer, Map.of("key", "t" + transfer.number(), "input", transfer.input()));
            if (answer != null && answer.status() / 100 == 2) {
                ledger.acknowledge(transfer, "REST with a key");
                return;
            }
        }
    }

    private Server anyNode() {
        return site.nodes.get(ThreadLocalRandom.current().nextInt(site.nodes.size()));
    }

    /** Null when no answer came. */
    private Answer post(Server node, Transfer transfer, Map<String, Object> start) throws InterruptedException {
        letANodeBoot(1);
        Answer answer = null;
        try {
            answer = node.rest().post("/api/workflows/" + transfer.workflow() + "/instances", start);
        } catch (IllegalStateException e) {
            if (!(e.getCause() instanceof IOException)) {
                throw e;
            }
        }
        if (answer == null || answer.status() / 100 != 2) {
            if (answer != null && !asksToTryAgain(answer, start.containsKey("key"))) {
                ledger.complain("A start was answered with " + answer.body());
            }
            Thread.sleep(PAUSE_MILLIS);
        }
        return answer;
    }

    /** A booting server answers 404 with a page of its own. A dead or frozen node may hold the key of a repeat. */
    private static boolean asksToTryAgain(Answer answer, boolean keyed) {
        return switch (answer.status()) {
            case 503 -> true;
            case 404 -> !answer.body().contains("urn:lockstep:");
            case 409 -> keyed && answer.body().contains("urn:lockstep:busy");
            default -> false;
        };
    }

    private void collect(Server node, String queue) throws JMSException {
        try (Connection connection = site.jms(node).connect()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageConsumer receipts = session.createConsumer(session.createQueue(queue));
            for (int taken = 1; collecting; taken++) {
                Message receipt = receipts.receive(PAUSE_MILLIS);
                if (receipt != null) {
                    int number = Integer.parseInt(receipt.getBody(String.class));
                    ledger.receive(number, queue.equals(Bank.REFUSED), receipt.getJMSMessageID());
                }
                if (receipt == null || taken % BATCH == 0) {
                    session.commit();
                }
            }
        }
    }

    /** On a small machine, a survivor under full load leaves so little CPU that a boot takes most of a minute. */
    private void letANodeBoot(int orders) throws InterruptedException {
        for (int i = 0; i < orders && site.isOneBooting(); i++) {
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    private boolean awaitRoom() throws InterruptedException {
        while (ordering && !ledger.hasRoom()) {
            Thread.sleep(20);
        }
        return ordering;
    }

    private Thread repeat(BooleanSupplier wanted, Errand errand) {
        var thread = new Thread(() -> {
            try {
                while (wanted.getAsBoolean()) {
                    try {
                        errand.run();
                    } catch (JMSException brokerIsDown) {
                        Thread.sleep(2 * PAUSE_MILLIS);
                    }
                }
            } catch (IOException | InterruptedException | RuntimeException e) {
                ledger.complain("A customer gave up: " + e);
            }
        });
        thread.start();
        return thread;
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
