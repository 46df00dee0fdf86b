/** What a definition asks of tables: the uses that are checked at deployment, and the operations that its steps run. */
@NullMarked
package dev.lockstep.core.tables;

import org.jspecify.annotations.NullMarked;
