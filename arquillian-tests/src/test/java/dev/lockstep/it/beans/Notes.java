package dev.lockstep.it.beans;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.api.StepContext;
import dev.lockstep.api.StepFailure;
import dev.lockstep.api.WorkflowStep;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.Dependent;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** Step beans of every kind, well and badly behaved. */
@Stateless
public class Notes {
    @PersistenceContext
    EntityManager em;

    @Resource
    SessionContext session;

    @Resource
    DataSource engines;

    @Resource(lookup = "java:/jdbc/second")
    DataSource second;

    public record Loan(
            BigDecimal amount,
            Instant from,
            @JsonProperty("for") Duration length) {}

    @WorkflowStep("doubleLoan")
    public Loan doubleLoan(Loan loan) {
        return new Loan(loan.amount().add(loan.amount()), loan.from().plus(loan.length()), loan.length());
    }

    @WorkflowStep("context")
    public List<Object> context(StepContext step) {
        if (step.attempt() == 1) {
            throw new StepFailure("first", step.idempotencyKey());
        }
        return List.of(step.instanceId(), step.workflow(), step.step(), step.attempt(), step.startedBy());
    }

    @WorkflowStep("write")
    public void write(String tag, Optional<String> text) {
        em.persist(Note.of(tag, 1, text.orElse(null)));
    }

    @WorkflowStep("read")
    public Note read(String tag) {
        return em.find(Note.class, tag + ":1");
    }

    @WorkflowStep("writeThen")
    public void writeThen(String tag, String how) throws IOException {
        em.persist(Note.of(tag, 2, "doomed"));
        em.flush();
        switch (how) {
            case "failure" -> throw new StepFailure("stock.short", "Only 2 left of " + tag, Map.of("left", 2));
            case "checked" -> throw new IOException("the disk is full");
            case "unchecked" -> throw new IllegalStateException("out of order");
            default -> session.setRollbackOnly();
        }
    }

    @WorkflowStep("swallow")
    public String swallow(String tag, String datasource) throws SQLException {
        DataSource source = datasource.equals("second") ? second : engines;
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            String insert = "INSERT INTO note VALUES ('" + tag + ":1', 'doomed')";
            statement.execute(insert);
            try {
                statement.execute(insert);
                return "inserted twice";
            } catch (SQLException e) {
                return "already there";
            }
        }
    }

    @WorkflowStep(value = "charge", transactional = false)
    public String charge(String how) {
        return switch (how) {
            case "declined" -> throw new StepFailure("card.declined", "No");
            case "broken" -> throw new IllegalStateException("no answer");
            default -> "charged";
        };
    }

    public interface Transform<T> {
        T apply(T value);
    }

    @Dependent
    public static class Plain {
        private static final AtomicInteger destroyed = new AtomicInteger();

        @PersistenceContext
        EntityManager em;

        @Resource
        DataSource database;

        @WorkflowStep("plainDatabase")
        public String database() throws SQLException {
            try (Connection connection = database.getConnection()) {
                return connection.getMetaData().getDatabaseProductName();
            }
        }

        @WorkflowStep("plainDestroyed")
        public int destroyed() {
            return destroyed.get();
        }

        @WorkflowStep("plainWriteThenThrow")
        public void writeThenThrow(String tag) {
            em.persist(Note.of(tag, 2, "doomed"));
            em.flush();
            throw new IllegalStateException("out of order");
        }

        @PreDestroy
        void destroy() {
            destroyed.incrementAndGet();
        }
    }
}
