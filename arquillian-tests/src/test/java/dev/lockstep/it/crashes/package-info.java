/** Exactly once, through kills of the server and of its connections at each point of a commit. */
package dev.lockstep.it.crashes;
