package dev.lockstep.it.crashes;

import com.arjuna.ats.arjuna.AtomicAction;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.objectstore.ObjectStoreIterator;
import com.arjuna.ats.arjuna.objectstore.StoreManager;
import dev.lockstep.api.RecoverableResource;
import dev.lockstep.api.WorkflowStep;
import dev.lockstep.it.harness.IdleResource;
import dev.lockstep.it.transactions.Gate;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.TransactionManager;
import java.util.ArrayList;
import java.util.List;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jboss.tm.FirstResource;
import org.jboss.tm.XAResourceWrapper;

/** Stops a commit at a {@link Point} with a resource of its own, so that the product needs no fault points. */
@ApplicationScoped
public class Tripwire implements RecoverableResource {
    @Resource(lookup = "java:/TransactionManager")
    TransactionManager transactions;

    /** Resources prepare and commit in the order in which they joined. */
    @WorkflowStep("layTripwire")
    public void lay(Point.Place here, Point point, String gate) throws Exception {
        if (here == point.place) {
            var wire = here == Point.Place.FIRST ? new FirstWire(point, gate) : new Wire(point, gate);
            transactions.getTransaction().enlistResource(wire);
        }
    }

    @WorkflowStep("readTransactionLog")
    public List<String> loggedTransactions() throws Exception {
        var ids = new ArrayList<String>();
        var records = new ObjectStoreIterator(StoreManager.getRecoveryStore(), new AtomicAction().type());
        for (Uid id = records.iterate(); id.notEquals(Uid.nullUid()); id = records.iterate()) {
            ids.add(id.toString());
        }
        return ids;
    }

    @Override
    public XAResource forRecovery() {
        return new Wire(null, null);
    }

    private static final class FirstWire extends Wire implements FirstResource {
        FirstWire(Point point, String gate) {
            super(point, gate);
        }
    }

    /** It has a name, by which recovery can tell that it was asked and has nothing left to commit. */
    private static class Wire implements XAResourceWrapper, IdleResource {
        private final Point point;
        private final Gate gate;

        Wire(Point point, String gate) {
            this.point = point;
            this.gate = new Gate(gate);
        }

        @Override
        public int prepare(Xid xid) {
            if (!point.decided) {
                gate.pass();
            }
            return XA_OK;
        }

        @Override
        public void commit(Xid xid, boolean onePhase) {
            if (point.decided) {
                gate.pass();
            }
        }

        @Override
        public String getJndiName() {
            return "tripwire";
        }

        @Override
        public String getProductName() {
            return "tripwire";
        }

        @Override
        public String getProductVersion() {
            return "1";
        }

        @Override
        public XAResource getResource() {
            return this;
        }
    }
}
