/**
 * Business data: the datasources, the {@code sql} step, the table steps with the catalog that they are checked against,
 * how columns map to values, and what a database's errors mean to a workflow.
 */
@NullMarked
package dev.lockstep.runtime.data;

import org.jspecify.annotations.NullMarked;
