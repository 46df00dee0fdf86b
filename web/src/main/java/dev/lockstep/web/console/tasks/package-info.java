/** People's tasks, and the forms that answer them. */
@NullMarked
package dev.lockstep.web.console.tasks;

import org.jspecify.annotations.NullMarked;
