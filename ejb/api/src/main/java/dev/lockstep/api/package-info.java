/**
 * What users' code compiles against: {@link dev.lockstep.api.WorkflowStep} to serve a {@code call} step, and
 * {@link dev.lockstep.api.Workflows} to start instances and send them messages.
 */
@NullMarked
package dev.lockstep.api;

import org.jspecify.annotations.NullMarked;
