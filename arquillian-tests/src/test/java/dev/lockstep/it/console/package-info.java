/** The console, in a browser and over plain HTTP. */
package dev.lockstep.it.console;
