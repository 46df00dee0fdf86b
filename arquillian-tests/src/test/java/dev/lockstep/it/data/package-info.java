/** Table steps, row triggers and their examples, on the engine's database and on a further one. */
package dev.lockstep.it.data;
