/** {@code cron} triggers: one row per schedule, advanced in the transaction that starts its instances. */
@NullMarked
package dev.lockstep.runtime.schedules;

import org.jspecify.annotations.NullMarked;
