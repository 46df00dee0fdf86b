/** Users' Java code on the real server: step beans, their threads, {@code Workflows}, and {@code http} steps. */
package dev.lockstep.it.beans;
