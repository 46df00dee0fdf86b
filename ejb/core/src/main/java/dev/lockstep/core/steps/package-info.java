/**
 * The kinds of step. Each is one file with its syntax, its checks and its behaviour, and one line in {@link
 * dev.lockstep.core.steps.Steps}.
 */
@NullMarked
package dev.lockstep.core.steps;

import org.jspecify.annotations.NullMarked;
