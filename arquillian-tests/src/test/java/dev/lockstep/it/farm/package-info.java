/** Two real nodes on one PostgreSQL. */
package dev.lockstep.it.farm;
