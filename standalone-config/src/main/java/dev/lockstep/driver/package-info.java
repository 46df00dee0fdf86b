/** The XA data source that WildFly uses: PostgreSQL's own, with truthful answers to prepare and commit. */
@NullMarked
package dev.lockstep.driver;

import org.jspecify.annotations.NullMarked;
