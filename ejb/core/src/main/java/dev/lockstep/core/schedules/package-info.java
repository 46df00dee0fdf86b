/** When a {@code cron} trigger falls due: across changes of the clocks, and after downtime. */
@NullMarked
package dev.lockstep.core.schedules;

import org.jspecify.annotations.NullMarked;
