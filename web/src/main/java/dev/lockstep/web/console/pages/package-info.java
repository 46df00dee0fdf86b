/** What every page needs: rendering, forms, headers, assets and error pages. */
@NullMarked
package dev.lockstep.web.console.pages;

import org.jspecify.annotations.NullMarked;
