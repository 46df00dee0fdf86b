/** The engine through REST: definitions, starts, messages, control, children and tasks. */
package dev.lockstep.it.engine;
