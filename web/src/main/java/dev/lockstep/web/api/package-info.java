/** The REST interface. It translates requests and answers, and decides nothing. */
@NullMarked
package dev.lockstep.web.api;

import org.jspecify.annotations.NullMarked;
