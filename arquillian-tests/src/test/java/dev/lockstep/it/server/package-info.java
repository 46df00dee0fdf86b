/** The launcher and WildFly's configuration. */
package dev.lockstep.it.server;
