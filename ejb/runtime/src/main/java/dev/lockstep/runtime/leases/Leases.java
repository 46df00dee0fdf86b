package dev.lockstep.runtime.leases;

import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.node.Node;
import dev.lockstep.runtime.node.Nodes;
import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Which node is to do each piece of outside work. A lease lasts as long as its node's heartbeat. */
@ApplicationScoped
public class Leases {
    record Lease(InstanceId instance, long waitId) {}

    @Inject
    Database database;

    @Inject
    Node node;

    @Inject
    OutsideWork work;

    public void open(InstanceId instance, long waitId) {
        database.update(
                "insert into lockstep.lease (instance_id, wait_id, node_id) values (?, ?, ?)",
                instance,
                waitId,
                node.id());
    }

    /** Called once the lease has been committed. */
    public void start(Instance instance, Wait wait) {
        work.start(instance, wait);
    }

    public void close(InstanceId instance, long waitId) {
        database.update("delete from lockstep.lease where instance_id = ? and wait_id = ?", instance, waitId);
    }

    public void closeAll(InstanceId instance) {
        database.update("delete from lockstep.lease where instance_id = ?", instance);
    }

    /** Yields false if the lease is no longer this node's: its step was cancelled, or another node took it over. */
    boolean giveBack(Lease lease) {
        return database.update(
                        "delete from lockstep.lease where instance_id = ? and wait_id = ? and node_id = ?",
                        lease.instance(),
                        lease.waitId(),
                        node.id())
                == 1;
    }

    boolean isHeld(Lease lease) {
        return database.exists(
                "select from lockstep.lease where instance_id = ? and wait_id = ? and node_id = ?",
                lease.instance(),
                lease.waitId(),
                node.id());
    }

    List<Lease> held() {
        return database.list(
                "select instance_id, wait_id from lockstep.lease where node_id = ?",
                row -> new Lease(InstanceId.read(row, "instance_id"), row.getLong("wait_id")),
                node.id());
    }

    /** Takes the leases of nodes that have stopped or fallen silent. Yields how many. */
    int takeOver() {
        if (!node.mayJudgeOthers()) {
            return 0;
        }
        return database.update("""
                update lockstep.lease set node_id = ?
                where (instance_id, wait_id) in (
                    select instance_id, wait_id from lockstep.lease
                    where node_id = any (array(
                        select id from lockstep.node where id <> ? and not %s))
                    for update skip locked)
                """.formatted(Nodes.IS_UP), node.id(), node.id());
    }
}
