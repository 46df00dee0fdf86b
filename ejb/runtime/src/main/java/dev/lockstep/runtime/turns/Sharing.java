package dev.lockstep.runtime.turns;

import dev.lockstep.runtime.beans.StepBeans;
import dev.lockstep.runtime.data.DeferredConstraints;
import dev.lockstep.runtime.definitions.Deployed;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

/** Decides whose turns may share a round with other instances'. Sharing must change no outcome. */
@ApplicationScoped
public class Sharing {
    @Inject
    StepBeans beans;

    @Inject
    DeferredConstraints deferred;

    /** SQL can see or change its transaction (settings, locks, deferred constraints), and so can a bean. */
    public boolean allows(Deployed deployed) {
        return !deployed.usesSql()
                && deployed.beans().stream().allMatch(beans::mayShare)
                && !deferred.mayBeWritten(deployed.definition().tableUses());
    }
}
