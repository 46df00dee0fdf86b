package dev.lockstep.benchmarks.operaton;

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
import org.operaton.bpm.engine.ProcessEngine;
import org.operaton.bpm.engine.RuntimeService;
import org.operaton.bpm.engine.delegate.DelegateExecution;
import org.operaton.bpm.engine.delegate.JavaDelegate;
import org.operaton.bpm.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.operaton.bpm.engine.impl.cfg.TransactionState;
import org.operaton.bpm.engine.impl.context.Context;
import org.operaton.bpm.engine.impl.jobexecutor.DefaultJobExecutor;
import org.operaton.bpm.engine.impl.persistence.StrongUuidGenerator;

public final class Main implements Peer {
    private final ProcessEngine engine;
    private final RuntimeService runtime;

    public static void main(String[] words) throws Exception {
        Peer.serve(Main::new);
    }

    private Main(DataSource dataSource, Workload workload) {
        int threads = 8;
        int pollMillis = 100;

        DefaultJobExecutor jobs = new DefaultJobExecutor();
        jobs.setCorePoolSize(threads);
        jobs.setMaxPoolSize(threads);
        jobs.setQueueSize(workload == Workload.TIMERS ? 128 : 16_384);
        jobs.setMaxJobsPerAcquisition(workload == Workload.TIMERS ? 128 : 512);
        jobs.setWaitTimeInMillis(pollMillis);
        jobs.setMaxWait(pollMillis);

        StandaloneProcessEngineConfiguration config = new StandaloneProcessEngineConfiguration();
        config.setDataSource(dataSource);
        config.setDatabaseSchemaUpdate("true");
        config.setHistory("activity");
        config.setEnforceHistoryTimeToLive(false);
        config.setIdGenerator(new StrongUuidGenerator());
        config.setMetricsEnabled(false);
        config.setTaskMetricsEnabled(false);
        config.setDbMetricsReporterActivate(false);
        config.setAuthorizationEnabled(false);
        config.setTenantCheckEnabled(false);
        config.setCmmnEnabled(false);
        config.setDmnEnabled(false);
        config.setJdbcBatchProcessing(true);
        config.setEnsureJobDueDateNotNull(true);
        config.setDbEntityCacheReuseEnabled(workload.isDurableSteps());
        config.setJobExecutor(jobs);
        config.setJobExecutorActivate(true);
        engine = config.buildProcessEngine();
        runtime = engine.getRuntimeService();

        // Jobs stay exclusive (the default): the follow-up job then runs on the same thread, without acquisition.
        String models = Bpmn.models("http://operaton.org/schema/1.0/bpmn", Main.class, "x:asyncBefore='true'");
        engine.getRepositoryService()
                .createDeployment()
                .addString("bench.bpmn", models)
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

    private void deliverMessage(String key) {
        runtime.createMessageCorrelation("go").processInstanceBusinessKey(key).correlate();
    }

    private static String key(DelegateExecution execution) {
        return execution.getProcessBusinessKey();
    }

    private static Connection engineConnection() {
        return Context.getCommandContext().getDbSqlSession().getSqlSession().getConnection();
    }

    private static void signalAfterCommit(String key) {
        Context.getCommandContext()
                .getTransactionContext()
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
