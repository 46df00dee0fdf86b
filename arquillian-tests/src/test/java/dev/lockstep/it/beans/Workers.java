package dev.lockstep.it.beans;

import dev.lockstep.api.ExecutionProperty;
import dev.lockstep.api.StepContext;
import dev.lockstep.api.StepFailure;
import dev.lockstep.api.WorkflowStep;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jboss.logging.MDC;

/** Step beans that work on other threads. */
@Stateless
public class Workers {
    private static final Map<String, Executor> executors = new ConcurrentHashMap<>();
    private static final Map<String, String> stragglers = new ConcurrentHashMap<>();
    private static final Semaphore release = new Semaphore(0);

    @PersistenceContext
    EntityManager em;

    @Inject
    JMSContext jms;

    @Inject
    Witness witness;

    @Resource
    DataSource database;

    /** Yields the most threads that were in the entity manager at once, the method's own included. */
    @WorkflowStep("fanOut")
    public CompletionStage<Integer> fanOut(String tag, int tasks, StepContext step) {
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        CompletableFuture<?>[] writes = new CompletableFuture<?>[tasks];
        for (int i = 0; i < tasks; i++) {
            String name = String.valueOf(i);
            writes[i] = CompletableFuture.runAsync(() -> write(tag, "task" + name, inside, most), step.executor());
            write(tag, "method" + name, inside, most);
        }
        return CompletableFuture.allOf(writes)
                .thenRunAsync(() -> jms.createProducer().send(jms.createQueue(tag), "done"), step.executor())
                .thenApply(done -> most.get());
    }

    @WorkflowStep("failLater")
    public CompletionStage<Void> failLater(String tag, StepContext step) {
        return CompletableFuture.runAsync(() -> em.persist(Note.of(tag, 1, "doomed")), step.executor())
                .thenRunAsync(
                        () -> {
                            em.flush();
                            throw new StepFailure("late.refusal", "No");
                        },
                        step.executor());
    }

    @WorkflowStep("keepExecutor")
    public CompletionStage<Void> keepExecutor(String tag, StepContext step) {
        executors.put(tag, step.executor());
        return CompletableFuture.completedFuture(null);
    }

    @WorkflowStep("useKeptExecutor")
    public String useKeptExecutor(String tag) {
        try {
            executors.get(tag).execute(() -> em.persist(Note.of(tag, 1, "too late")));
            return "accepted";
        } catch (RejectedExecutionException e) {
            return "refused";
        }
    }

    @WorkflowStep("waitForTask")
    public void waitForTask(StepContext step) {
        CompletableFuture.runAsync(() -> {}, step.executor()).join();
    }

    /** Its task shrugs off the interrupt, and writes again once {@code releaseStraggler} lets it. */
    @WorkflowStep("straggle")
    public CompletionStage<Void> straggle(String tag, StepContext step) {
        return CompletableFuture.runAsync(
                () -> {
                    MDC.put("stray", tag);
                    try (Connection connection = database.getConnection();
                            Statement statement = connection.createStatement()) {
                        statement.execute("INSERT INTO note VALUES ('" + tag + ":1', 'in time')");
                        release.acquireUninterruptibly();
                        statement.execute("INSERT INTO note VALUES ('" + tag + ":2', 'too late')");
                        stragglers.put(tag, "wrote");
                    } catch (SQLException e) {
                        stragglers.put(tag, "refused");
                    }
                },
                step.executor());
    }

    @WorkflowStep("releaseStraggler")
    public String releaseStraggler(String tag) {
        release.release();
        return stragglers.get(tag);
    }

    /** What the method finds on its thread, and then what its tasks find on theirs. */
    @WorkflowStep("lookAround")
    public CompletionStage<List<Map<String, Object>>> lookAround(StepContext step) {
        Map<String, Object> here = witness.look(step);
        List<CompletableFuture<Map<String, Object>>> tasks = IntStream.range(0, 100)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> witness.look(step), step.executor()))
                .toList();
        return CompletableFuture.allOf(tasks.toArray(CompletableFuture[]::new))
                .thenApply(done -> Stream.concat(
                                Stream.of(here),
                                tasks.stream().map(CompletableFuture::join).distinct())
                        .toList());
    }

    private void write(String tag, String name, AtomicInteger inside, AtomicInteger most) {
        most.accumulateAndGet(inside.incrementAndGet(), Math::max);
        em.persist(Note.of(tag, name, "written"));
        em.flush();
        inside.decrementAndGet();
    }

    /** Appends rather than sets, so that a missed clean-up shows. */
    @ApplicationScoped
    public static class Tenant implements ExecutionProperty {
        static final ThreadLocal<String> current = ThreadLocal.withInitial(() -> "");

        @Override
        public CleanUp setUp(StepContext step) {
            current.set(current.get() + "tenant of " + step.startedBy());
            step.properties().put("tenant", step.startedBy());
            return current::remove;
        }
    }
}
