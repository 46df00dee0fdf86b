/** Tests that are written in YAML, and played on the test kit. Start at {@link dev.lockstep.testkit.scenarios.Scenario}. */
@NullMarked
package dev.lockstep.testkit.scenarios;

import org.jspecify.annotations.NullMarked;
