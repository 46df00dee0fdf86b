package dev.lockstep.runtime.turns;

import dev.lockstep.runtime.beans.StepBeans;
import dev.lockstep.runtime.data.Connections;
import dev.lockstep.runtime.data.SqlStatements;
import dev.lockstep.runtime.data.Tables;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.engine.Children;
import dev.lockstep.runtime.instances.Endings;
import dev.lockstep.runtime.instances.History;
import dev.lockstep.runtime.instances.InstanceStore;
import dev.lockstep.runtime.instances.InstanceWriter;
import dev.lockstep.runtime.instances.Notices;
import dev.lockstep.runtime.instances.States;
import dev.lockstep.runtime.leases.Leases;
import dev.lockstep.runtime.messages.Correlations;
import dev.lockstep.runtime.messages.Deliveries;
import dev.lockstep.runtime.messages.MessageStore;
import dev.lockstep.runtime.messages.Undelivered;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.messaging.Sender;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.node.Settings;
import dev.lockstep.runtime.overview.Activity;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.tasks.TaskStore;
import dev.lockstep.runtime.timers.Dispatcher;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;

/** The beans that rounds and turns use. Those live for one transaction, and so are not beans themselves. */
@Dependent
class Services {
    @Inject
    Database database;

    @Inject
    EngineClock clock;

    @Inject
    Settings settings;

    @Inject
    Activity activity;

    @Inject
    Definitions definitions;

    @Inject
    InstanceStore instances;

    @Inject
    InstanceWriter writer;

    @Inject
    States states;

    @Inject
    History history;

    @Inject
    Notices notices;

    @Inject
    Endings endings;

    @Inject
    Dispatcher dispatcher;

    @Inject
    MessageStore messages;

    @Inject
    Deliveries deliveries;

    @Inject
    Correlations correlations;

    @Inject
    Undelivered undelivered;

    @Inject
    Children children;

    @Inject
    Leases leases;

    @Inject
    TaskStore tasks;

    @Inject
    StepBeans beans;

    @Inject
    SqlStatements sql;

    @Inject
    Tables tables;

    @Inject
    Connections connections;

    @Inject
    Queues queues;

    @Inject
    Sender sender;

    @Inject
    Sharing sharing;

    @Inject
    Watchdog watchdog;
}
