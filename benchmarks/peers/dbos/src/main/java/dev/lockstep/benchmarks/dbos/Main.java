package dev.lockstep.benchmarks.dbos;

import dev.dbos.transact.DBOS;
import dev.dbos.transact.StartWorkflowOptions;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.context.WorkflowOptions;
import dev.dbos.transact.execution.ThrowingRunnable;
import dev.dbos.transact.txstep.JdbcStepFactory;
import dev.dbos.transact.workflow.Workflow;
import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.EngineTables;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.peer.Peer;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import javax.sql.DataSource;

/** The workflow id is the business key. The defaults start neither Conductor nor the admin server. */
public final class Main implements Peer {
    private final DBOS dbos;
    private final Flows flows;

    public static void main(String[] words) throws Exception {
        Peer.serve((dataSource, workload) -> new Main(dataSource));
    }

    private Main(DataSource dataSource) {
        dbos = new DBOS(DBOSConfig.defaults("bench").withDataSource(dataSource).withAppVersion("1"));
        flows = dbos.registerProxy(Flows.class, new FlowsImpl(dbos, new JdbcStepFactory(dbos, dataSource)));
        dbos.launch();
    }

    @Override
    public Pending start(Workload workload, String key) throws Exception {
        return switch (workload) {
            case STRAIGHT -> call(key, () -> flows.straight(0, Business.CUSTOMER, Business.AMOUNT));
            case DURABLE_STEPS, DURABLE_STEPS_BEAN ->
                spawn(key, () -> flows.durableSteps(0, Business.CUSTOMER, Business.AMOUNT));
            case TWO_STEP -> {
                // As with the other peers, the message is sent only after the first step is committed.
                Pending firstStep = Business.expect(key);
                Pending end = spawn(key, () -> flows.twoStep(0, Business.CUSTOMER, Business.AMOUNT));
                firstStep.await();
                dbos.send(key, "go", "go");
                yield end;
            }
            default -> throw new IllegalArgumentException(workload.label() + " starts with a timer");
        };
    }

    @Override
    public Pending startTimer(String key, Instant due) {
        return spawn(key, () -> flows.timer(0, Business.CUSTOMER, Business.AMOUNT, due.toEpochMilli()));
    }

    @Override
    public void close() {
        dbos.shutdown();
    }

    @Override
    public EngineTables tables() {
        return new EngineTables("dbos", "select count(*) from dbos.workflow_status where status = 'SUCCESS'");
    }

    private static Pending call(String key, Runnable workflow) {
        try (WorkflowOptions.Guard ignored = new WorkflowOptions(key).setContext()) {
            workflow.run();
        }
        return Pending.DONE;
    }

    private Pending spawn(String key, ThrowingRunnable<RuntimeException> workflow) {
        return dbos.startWorkflow(workflow, new StartWorkflowOptions(key))::getResult;
    }

    public interface Flows {
        int straight(int counter, String customer, long amount);

        void twoStep(int counter, String customer, long amount);

        void durableSteps(int counter, String customer, long amount);

        void timer(int counter, String customer, long amount, long dueEpochMillis);
    }

    public static final class FlowsImpl implements Flows {
        private final DBOS dbos;
        private final JdbcStepFactory transactions;

        FlowsImpl(DBOS dbos, JdbcStepFactory transactions) {
            this.dbos = dbos;
            this.transactions = transactions;
        }

        /** DBOS commits after every step, so it is fastest with the ten increments as one. */
        @Override
        @Workflow
        public int straight(int counter, String customer, long amount) {
            return dbos.runStep(
                    () -> {
                        int value = counter;
                        for (int i = 0; i < Workload.STEPS; i++) {
                            value = Business.increment(value);
                        }
                        return value;
                    },
                    "incrementAll");
        }

        @Override
        @Workflow
        public void twoStep(int counter, String customer, long amount) {
            String key = Objects.requireNonNull(DBOS.workflowId());
            transactions.txStep((Connection c) -> Business.insertRow(c, key, 1), "insert");
            Business.signal(key);
            Check.equal(
                    "A message came",
                    true,
                    dbos.recv("go", Duration.ofSeconds(60)).isPresent());
            transactions.txStep((Connection c) -> Business.updateRow(c, key), "update");
        }

        @Override
        @Workflow
        public void durableSteps(int counter, String customer, long amount) {
            String key = Objects.requireNonNull(DBOS.workflowId());
            for (int i = 1; i <= Workload.STEPS; i++) {
                int step = i;
                transactions.txStep((Connection c) -> Business.insertRow(c, key, step), "insert");
            }
        }

        @Override
        @Workflow
        public void timer(int counter, String customer, long amount, long dueEpochMillis) {
            String key = Objects.requireNonNull(DBOS.workflowId());
            dbos.sleep(Duration.ofMillis(Math.max(0, dueEpochMillis - System.currentTimeMillis())));
            dbos.runStep(() -> Business.timerFired(key), "fired");
        }
    }
}
