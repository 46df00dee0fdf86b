/** Who may log in: the users in the shared database, and the Elytron realm that HTTP and the broker ask. */
@NullMarked
package dev.lockstep.users;

import org.jspecify.annotations.NullMarked;
