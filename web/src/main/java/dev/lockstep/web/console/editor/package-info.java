/** The editor and its debugger panel. The browser holds the text; the server checks, draws and changes it. */
@NullMarked
package dev.lockstep.web.console.editor;

import org.jspecify.annotations.NullMarked;
