package dev.lockstep.runtime.debug;

import dev.lockstep.runtime.beans.StepBeans;
import dev.lockstep.runtime.data.Connections;
import dev.lockstep.runtime.data.Datasources;
import dev.lockstep.runtime.data.SqlStatements;
import dev.lockstep.runtime.data.Tables;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.engine.Starts;
import dev.lockstep.runtime.http.Endpoints;
import dev.lockstep.runtime.messages.Deliveries;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.timers.Threads;
import dev.lockstep.runtime.turns.Rounds;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;

/** The beans that calls and passes use. Those live for one request, and so are not beans themselves. */
@Dependent
class Services {
    @Inject
    DebugStore store;

    @Inject
    EngineClock clock;

    @Inject
    Rounds rounds;

    @Inject
    Definitions definitions;

    @Inject
    Starts starts;

    @Inject
    Deliveries deliveries;

    @Inject
    StepBeans beans;

    @Inject
    SqlStatements sql;

    @Inject
    Tables tables;

    @Inject
    Connections connections;

    @Inject
    Datasources datasources;

    @Inject
    Queues queues;

    @Inject
    Endpoints endpoints;

    @Inject
    Threads threads;
}
