package dev.lockstep.benchmarks.archive;

import dev.lockstep.api.Workflows;
import dev.lockstep.benchmarks.driver.Business;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

/** A start in a transaction is only recorded, and its steps run in the background, as the peers' do. */
@Stateless
public class BackgroundStarts {
    @Inject
    Workflows workflows;

    public void start(String workflow, String key) {
        workflows.start(workflow, key, Business.input());
    }
}
