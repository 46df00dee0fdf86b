/** The pages of deployed workflows: their versions, the differences between them, and starting one. */
@NullMarked
package dev.lockstep.web.console.workflows;

import org.jspecify.annotations.NullMarked;
