package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.Identity;
import dev.lockstep.core.interpreter.Unit;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * On whose behalf, and on what terms, an effect runs.
 *
 * @param deadline when the turn's transaction times out, by this machine's clock; null outside any transaction
 * @param isolation as stated by the enclosing {@code transaction}, and already set on the engine's own database
 */
public record CallSite(
        String workflow, Identity instance, @Nullable Instant deadline, Unit.@Nullable Isolation isolation) {}
