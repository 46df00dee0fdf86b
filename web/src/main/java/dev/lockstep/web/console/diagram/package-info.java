/** Draws a definition as SVG, top to bottom and at its natural size. Plain Java; the colours are in diagram.css. */
@NullMarked
package dev.lockstep.web.console.diagram;

import org.jspecify.annotations.NullMarked;
