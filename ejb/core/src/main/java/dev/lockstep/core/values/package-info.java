/**
 * The values that workflows hold, and their two written forms: JSON and the stored format.
 *
 * <p>A value is null, a Boolean, Long, BigDecimal, String, Instant, LocalDate or Duration, or a List or Map (with text
 * keys, in order of insertion) of values. It is deeply immutable, so it can be shared and never needs copying.
 */
@NullMarked
package dev.lockstep.core.values;

import org.jspecify.annotations.NullMarked;
