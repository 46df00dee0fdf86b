/**
 * CEL expressions, and text with {@code ${...}} in it.
 *
 * <p>CEL's own parser reads them. They are evaluated here, directly on the workflow's values, because CEL's runtime has
 * binary fractions where workflows have exact decimals, and puts no limit on memory. {@code Compiler} turns the syntax
 * tree into {@code Node}s; every function is a row of {@code Library}; each pays for its work from the budget of its
 * {@code Evaluation}.
 */
@NullMarked
package dev.lockstep.core.expressions;

import org.jspecify.annotations.NullMarked;
