/**
 * Durable jobs that do one action to many instances. A job first lists the instances that match, and then works the list
 * off. Any node carries on any job.
 */
@NullMarked
package dev.lockstep.runtime.bulk;

import org.jspecify.annotations.NullMarked;
