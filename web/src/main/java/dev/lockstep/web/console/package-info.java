/**
 * The console: pages under {@code /console}, one resource for each subject. Like the REST interface it translates and
 * decides nothing. The templates are in {@code src/main/jte}.
 */
@NullMarked
package dev.lockstep.web.console;

import org.jspecify.annotations.NullMarked;
