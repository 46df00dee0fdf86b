/** Reading, replaying and deleting dead letters. */
@NullMarked
package dev.lockstep.web.console.deadletters;

import org.jspecify.annotations.NullMarked;
