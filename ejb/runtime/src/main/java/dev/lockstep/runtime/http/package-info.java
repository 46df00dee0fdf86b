/** The {@code http} step: calls to the endpoints that the server's configuration names, and to nowhere else. */
@NullMarked
package dev.lockstep.runtime.http;

import org.jspecify.annotations.NullMarked;
