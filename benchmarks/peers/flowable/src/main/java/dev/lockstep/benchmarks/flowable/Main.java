package dev.lockstep.benchmarks.flowable;

import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.EngineTables;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.peer.Bpmn;
import dev.lockstep.benchmarks.peer.Peer;
import java.sql.Connection;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import javax.sql.DataSource;
import org.flowable.common.engine.impl.cfg.TransactionState;
import org.flowable.common.engine.impl.context.Context;
import org.flowable.common.engine.impl.persistence.StrongUuidGenerator;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.flowable.engine.impl.util.CommandContextUtil;

public final class Main implements Peer {
    private final ProcessEngine engine;
    private final RuntimeService runtime;

    public static void main(String[] words) throws Exception {
        Peer.serve((dataSource, workload) -> new Main(dataSource));
    }

    private Main(DataSource dataSource) {
        int threads = 8;
        int batch = 512;
        int pollMillis = 100;

        StandaloneProcessEngineConfiguration config = new StandaloneProcessEngineConfiguration();
        config.setDataSource(dataSource);
        config.setDatabaseSchemaUpdate("true");
        config.setHistory("activity");
        config.setIdGenerator(new StrongUuidGenerator());
        config.setDisableIdmEngine(true);
        config.setDisableEventRegistry(true);
        config.setCreateDiagramOnDeploy(false);
        config.setEnableEagerExecutionTreeFetching(true);
        config.setEnableExecutionRelationshipCounts(true);
        config.setAsyncExecutorActivate(true);
        config.setAsyncExecutorCorePoolSize(threads);
        config.setAsyncExecutorMaxPoolSize(threads);
        config.setAsyncExecutorThreadPoolQueueSize(16_384);
        config.setAsyncExecutorMaxTimerJobsPerAcquisition(batch);
        config.setAsyncExecutorMaxAsyncJobsDuePerAcquisition(batch);
        config.setAsyncExecutorDefaultTimerJobAcquireWaitTime(pollMillis);
        config.setAsyncExecutorDefaultAsyncJobAcquireWaitTime(pollMillis);
        config.setAsyncExecutorDefaultQueueSizeFullWaitTime(pollMillis);
        engine = config.buildProcessEngine();
        runtime = engine.getRuntimeService();

        // The steps are sequential, so the process instance lock of exclusive jobs is pure cost.
        String models = Bpmn.models("http://flowable.org/bpmn", Main.class, "x:async='true' x:exclusive='false'");
        engine.getRepositoryService()
                .createDeployment()
                .addString("bench.bpmn20.xml", models)
                .deploy();
    }

    @Override
    public Pending start(Workload workload, String key) {
        Pending end = workload.isDurableSteps() ? Business.expect(key) : Pending.DONE;
        runtime.startProcessInstanceByKey(Bpmn.processOf(workload), key, Business.input());
        if (workload == Workload.TWO_STEP) {
            deliverMessage(key);
        }
        return end;
    }

    @Override
    public Pending startTimer(String key, Instant due) {
        Pending end = Business.expect(key);
        Map<String, Object> variables = Business.input();
        variables.put("due", Date.from(due));
        runtime.startProcessInstanceByKey(Workload.TIMERS.name(), key, variables);
        return end;
    }

    @Override
    public void close() {
        engine.close();
    }

    @Override
    public EngineTables tables() {
        return Bpmn.TABLES;
    }

    /** Flowable has no correlation call: look-up and delivery share one command, hence one transaction. */
    private void deliverMessage(String key) {
        engine.getManagementService().executeCommand(context -> {
            String executionId = runtime.createExecutionQuery()
                    .processInstanceBusinessKey(key, true)
                    .messageEventSubscriptionName("go")
                    .singleResult()
                    .getId();
            runtime.messageEventReceived("go", executionId);
            return null;
        });
    }

    private static String key(DelegateExecution execution) {
        return execution.getProcessInstanceBusinessKey();
    }

    private static Connection engineConnection() {
        return CommandContextUtil.getDbSqlSession().getSqlSession().getConnection();
    }

    private static void signalAfterCommit(String key) {
        Context.getTransactionContext()
                .addTransactionListener(TransactionState.COMMITTED, context -> Business.signal(key));
    }

    public static final class Increment implements JavaDelegate {
        @Override
        public void execute(DelegateExecution execution) {
            execution.setVariable("counter", Business.increment((Integer) execution.getVariable("counter")));
        }
    }

    public static class Insert implements JavaDelegate {
        @Override
        public void execute(DelegateExecution execution) {
            Business.insertRow(engineConnection(), key(execution), Bpmn.position(execution.getCurrentActivityId()));
        }
    }

    public static final class InsertLast extends Insert {
        @Override
        public void execute(DelegateExecution execution) {
            super.execute(execution);
            signalAfterCommit(key(execution));
        }
    }

    public static final class Update implements JavaDelegate {
        @Override
        public void execute(DelegateExecution execution) {
            Business.updateRow(engineConnection(), key(execution));
        }
    }

    public static final class TimerFired implements JavaDelegate {
        @Override
        public void execute(DelegateExecution execution) {
            Business.timerFired(key(execution));
            signalAfterCommit(key(execution));
        }
    }
}
