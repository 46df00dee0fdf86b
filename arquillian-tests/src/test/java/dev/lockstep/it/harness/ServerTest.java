package dev.lockstep.it.harness;

import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.core.ThrowingRunnable;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * The base of tests that use the shared server from outside. For beans of its own, a test class declares
 *
 * <pre>
 * &#64;Deployment(testable = false)
 * static Archive&lt;?&gt; beans() {
 *     return Archives.jar("stock", Stock.class);
 * }</pre>
 *
 * Nothing is cleaned between tests, so each names its workflows, tables and queues with {@link #unique}.
 */
@ExtendWith(ArquillianExtension.class)
@RunAsClient
public abstract class ServerTest {
    private static final AtomicInteger NAMES = new AtomicInteger();

    protected final Server server = Shared.get().server();
    protected final Rest rest = server.rest();
    protected final Jms jms = server.jms();
    protected final Db db = server.db();
    /** The server behind the datasource {@code second}. */
    protected final Postgres secondPostgres = Shared.get().second();

    protected final Db second = secondPostgres.db();
    protected final Partner partner = Shared.get().partner();

    @BeforeEach
    protected void ensureRunning() {
        Shared.running();
    }

    /** A name like {@code orders_12}, fit for a workflow, a table or a queue. */
    protected static String unique(String prefix) {
        return prefix + "_" + NAMES.incrementAndGet();
    }

    protected static void eventually(ThrowingRunnable assertions) {
        Await.eventually(assertions);
    }

    protected void assertHealthy() {
        server.assertHealthy();
    }
}
