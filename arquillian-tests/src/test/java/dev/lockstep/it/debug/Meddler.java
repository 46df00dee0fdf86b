package dev.lockstep.it.debug;

import dev.lockstep.api.WorkflowStep;
import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.sql.DataSource;

/** Step beans that run whatever SQL they are given, in each of the ways that a bean can. */
@Stateless
public class Meddler {
    @Resource
    DataSource own;

    @Resource
    SessionContext context;

    @WorkflowStep("meddle")
    public void meddle(String sql) throws SQLException {
        try (var connection = own.getConnection();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @WorkflowStep("meddleApart")
    public void meddleApart(String sql) throws SQLException {
        context.getBusinessObject(Meddler.class).inNewTransaction(sql);
    }

    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public void inNewTransaction(String sql) throws SQLException {
        meddle(sql);
    }

    @WorkflowStep(value = "meddleOutside", transactional = false)
    public String meddleOutside(String sql) throws SQLException {
        meddle(sql);
        return "really done";
    }

    @WorkflowStep("meddleLater")
    public CompletionStage<String> meddleLater(String sql) throws SQLException {
        meddle(sql);
        return CompletableFuture.completedFuture("really done");
    }
}
