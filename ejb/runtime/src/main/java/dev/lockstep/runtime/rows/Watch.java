package dev.lockstep.runtime.rows;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One row trigger as it is installed.
 *
 * @param version the last one that has the trigger, which its events start
 * @param trigger the trigger's identity in that version
 * @param live false once no version wants it: it is kept until its trigger is gone and its events are started
 */
record Watch(
        UUID id,
        String workflow,
        int version,
        String trigger,
        @Nullable String datasource,
        Recording recording,
        boolean live) {

    TriggerSql sql() {
        return new TriggerSql(id, recording);
    }
}
