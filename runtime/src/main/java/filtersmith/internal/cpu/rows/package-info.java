/** Loads an input's rows through the border, caches them, and loops over them. Not API. */
@NullMarked
package filtersmith.internal.cpu.rows;

import org.jspecify.annotations.NullMarked;
