package dev.lockstep.benchmarks.archive;

import dev.lockstep.api.Instance;
import dev.lockstep.api.Instance.Status;
import dev.lockstep.api.Recipient;
import dev.lockstep.api.Workflows;
import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Contender;
import dev.lockstep.benchmarks.driver.EngineTables;
import dev.lockstep.benchmarks.driver.Workload;
import java.time.Instant;

/** Lockstep through {@link Workflows}. */
record JavaContender(Workflows workflows, BackgroundStarts background) implements Contender {

    @Override
    public Pending start(Workload workload, String key) {
        String workflow = workload.label();
        if (workload.isDurableSteps()) {
            Pending end = Business.expect(key);
            background.start(workflow, key);
            return end;
        }
        Instance instance = workflows.start(workflow, key, Business.input());
        if (workload.plain() == Workload.TWO_STEP) {
            Check.equal("The status after the start", Status.WAITING, instance.status());
            instance = workflows.send(Recipient.key(workflow, key), "go", null).orElseThrow();
        }
        Check.equal("The status at the end", Status.COMPLETED, instance.status());
        return Pending.DONE;
    }

    @Override
    public Pending startTimer(String key, Instant due) {
        Pending end = Business.expect(key);
        var input = Business.input();
        input.put("due", due);
        workflows.start(Workload.TIMERS.label(), key, input);
        return end;
    }

    @Override
    public EngineTables tables() {
        return EngineTables.LOCKSTEP;
    }
}
