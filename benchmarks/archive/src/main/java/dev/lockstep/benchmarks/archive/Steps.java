package dev.lockstep.benchmarks.archive;

import dev.lockstep.api.StepContext;
import dev.lockstep.api.WorkflowStep;
import dev.lockstep.benchmarks.driver.Business;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.SQLException;
import java.util.Objects;
import javax.sql.DataSource;

@Stateless
public class Steps {
    @Resource(lookup = "java:/jdbc/Lockstep")
    DataSource database;

    @Resource
    TransactionSynchronizationRegistry transaction;

    @WorkflowStep("increment")
    public int increment(int counter) {
        return Business.increment(counter);
    }

    @WorkflowStep("insertRow")
    public void insertRow(int step, StepContext context) throws SQLException {
        try (var connection = database.getConnection()) {
            Business.insertRow(connection, key(context), step);
        }
    }

    @WorkflowStep("updateRow")
    public void updateRow(StepContext context) throws SQLException {
        try (var connection = database.getConnection()) {
            Business.updateRow(connection, key(context));
        }
    }

    @WorkflowStep(value = "incrementSharing", shared = true)
    public int incrementSharing(int counter) {
        return increment(counter);
    }

    @WorkflowStep(value = "insertRowSharing", shared = true)
    public void insertRowSharing(int step, StepContext context) throws SQLException {
        insertRow(step, context);
    }

    @WorkflowStep(value = "updateRowSharing", shared = true)
    public void updateRowSharing(StepContext context) throws SQLException {
        updateRow(context);
    }

    @WorkflowStep(value = "timerFired", shared = true)
    public void timerFired(StepContext context) {
        Business.timerFired(key(context));
        signalAfterCommit(context);
    }

    @WorkflowStep(value = "signalAfterCommit", shared = true)
    public void signalAfterCommit(StepContext context) {
        String key = key(context);
        transaction.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                if (status == Status.STATUS_COMMITTED) {
                    Business.signal(key);
                }
            }
        });
    }

    private static String key(StepContext context) {
        return Objects.requireNonNull(context.key());
    }
}
