/** What a {@code transaction} promises while nothing crashes, and the doctor. */
package dev.lockstep.it.transactions;
