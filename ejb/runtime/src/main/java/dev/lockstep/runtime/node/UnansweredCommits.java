package dev.lockstep.runtime.node;

import com.arjuna.ats.arjuna.AtomicAction;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.coordinator.ActionStatus;
import com.arjuna.ats.arjuna.coordinator.ActionType;
import com.arjuna.ats.arjuna.coordinator.TwoPhaseOutcome;
import com.arjuna.ats.arjuna.exceptions.ObjectStoreException;
import com.arjuna.ats.arjuna.objectstore.ObjectStoreIterator;
import com.arjuna.ats.arjuna.objectstore.RecoveryStore;
import com.arjuna.ats.arjuna.objectstore.StoreManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.arjuna.recovery.RecoveryModule;
import com.arjuna.ats.arjuna.state.InputObjectState;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Clears the transaction log of one-phase commits whose answer was lost. The transaction manager keeps each for an
 * operator, and warns of it at every recovery scan. But nothing was prepared, so there is nothing to settle, and the
 * caller has been told that the outcome is unknown.
 */
final class UnansweredCommits implements RecoveryModule {
    private static final System.Logger LOG = System.getLogger(UnansweredCommits.class.getName());
    private static final String TYPE = new AtomicAction().type();

    /**
     * How such a record ends; no two-phase commit is ever logged with this status. Restoring a record to ask it would
     * take its branches out of the scan that is under way.
     */
    private static final byte[] ENDING = ByteBuffer.allocate(3 * Integer.BYTES)
            .putInt(ActionStatus.H_HAZARD)
            .putInt(ActionType.TOP_LEVEL)
            .putInt(TwoPhaseOutcome.HEURISTIC_HAZARD)
            .array();

    void start() {
        RecoveryManager.manager().addModule(this);
    }

    void stop() {
        RecoveryManager.manager().removeModule(this, false);
    }

    /** Before the second pass, in which the transaction manager would write the record anew with another status. */
    @Override
    public void periodicWorkFirstPass() {
        RecoveryStore log = StoreManager.getRecoveryStore();
        try {
            var records = new ObjectStoreIterator(log, TYPE);
            for (Uid id = records.iterate(); id.notEquals(Uid.nullUid()); id = records.iterate()) {
                if (isUnanswered(log, id)) {
                    log.remove_committed(id, TYPE);
                }
            }
        } catch (ObjectStoreException | IOException e) {
            LOG.log(Level.WARNING, "The transaction log cannot be read", e);
        }
    }

    @Override
    public void periodicWorkSecondPass() {}

    private static boolean isUnanswered(RecoveryStore log, Uid id) {
        InputObjectState record;
        try {
            record = log.read_committed(id, TYPE);
        } catch (ObjectStoreException finishedMeanwhile) {
            return false;
        }
        byte[] bytes = record == null ? new byte[0] : record.buffer();
        return Arrays.equals(bytes, Math.max(0, bytes.length - ENDING.length), bytes.length, ENDING, 0, ENDING.length);
    }
}
