/** Finding and running what is due. EJB timers are the alarm clock; the due times are in the database. */
@NullMarked
package dev.lockstep.runtime.timers;

import org.jspecify.annotations.NullMarked;
