/** The soak: bank transfers under random crashes, checked against a ledger. The script {@code soak} runs it. */
package dev.lockstep.it.soak;
