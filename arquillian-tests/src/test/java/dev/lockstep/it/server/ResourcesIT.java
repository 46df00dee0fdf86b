package dev.lockstep.it.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Partner;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a bean finds in the server. These tests run inside it. */
@ExtendWith(ArquillianExtension.class)
@SuppressWarnings("BanJNDI") // The names are what is tested, and all are constants.
class ResourcesIT {
    private static final String ENGINE = "java:/jdbc/Lockstep";
    private static final String SECOND = "java:/jdbc/second";

    @Inject
    UserTransaction transaction;

    @Inject
    Nested nested;

    @Deployment
    static Archive<?> archive() {
        return Archives.war("resources", Nested.class);
    }

    @Test
    void theDefaultDatasourceSharesTheEnginesConnection() throws Exception {
        transaction.begin();
        try {
            assertThat(ask("java:comp/DefaultDataSource", "SELECT txid_current()"))
                    .isEqualTo(ask(ENGINE, "SELECT txid_current()"));
        } finally {
            transaction.rollback();
        }
    }

    @Test
    void everyXaConnectionHasALockTimeoutAndThePublicSchema() throws Exception {
        for (String datasource : List.of(ENGINE, SECOND)) {
            assertThat(ask(datasource, "SHOW lock_timeout")).isEqualTo("10s");
            assertThat(ask(datasource, "SHOW search_path")).isEqualTo("public");
        }
        assertThat(ask(SECOND, "SHOW port")).isNotEqualTo(ask(ENGINE, "SHOW port"));
        assertThat(ask("java:/jdbc/LockstepPlain", "SHOW port")).isEqualTo(ask(ENGINE, "SHOW port"));
    }

    @Test
    void aTransactionsTimeoutInterruptsABlockedStatement() throws Exception {
        ask(SECOND, "SELECT 'connected'");
        transaction.setTransactionTimeout(2);
        transaction.begin();
        try {
            assertThatThrownBy(() -> ask(SECOND, "SELECT pg_sleep(60)")).hasMessageContaining("canceling statement");
        } finally {
            transaction.setTransactionTimeout(0);
            transaction.rollback();
        }
    }

    @Test
    void sixtyFourLongTasksRunAtOnceAndEachNestsBeanCalls() throws Exception {
        ManagedExecutorService executor = InitialContext.doLookup("java:comp/DefaultManagedExecutorService");
        var bottom = new CyclicBarrier(64);
        Callable<Integer> task = () -> nested.descend(8, bottom);

        for (var result : executor.invokeAll(Collections.nCopies(64, task))) {
            assertThat(result.get()).isEqualTo(8);
        }
    }

    @Test
    void settingsArriveAsTheyWereGiven() {
        var config = ConfigProvider.getConfig();

        assertThat(config.getValue("lockstep.datasources", String.class)).isEqualTo("second");
        assertThat(config.getValue("lockstep.lock-wait", String.class)).isEqualTo("PT5S");
        assertThat(config.getValue("lockstep.endpoints.partner.headers.X-API-KEY", String.class))
                .isEqualTo(Partner.API_KEY);
        assertThat(config.getValue("lockstep.node-name", String.class)).matches("node-[0-9a-f]{12}");
    }

    private static String ask(String datasource, String query) throws NamingException, SQLException {
        try (var connection = InitialContext.<DataSource>doLookup(datasource).getConnection();
                var statement = connection.createStatement();
                var row = statement.executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }
}
