package dev.lockstep.runtime.turns;

import dev.lockstep.runtime.instances.InstanceId;

/** An earlier try of this event, whose commit went unanswered, turns out to have committed. */
public final class AlreadyDone extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient InstanceId instance;

    public AlreadyDone(InstanceId instance) {
        super(null, null, false, false);
        this.instance = instance;
    }
}
