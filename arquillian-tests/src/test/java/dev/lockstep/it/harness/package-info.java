/** The real server and the tools to test it from outside. Start at {@link dev.lockstep.it.harness.ServerTest}. */
package dev.lockstep.it.harness;
