/** The broker as outside clients meet it: the inbox, queue triggers, requests and dead letters; and schedules. */
package dev.lockstep.it.queues;
