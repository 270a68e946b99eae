/** Helpers for your own kernels, on which the built-in colour filters are written. They are plain Java too. */
@NullMarked
package filtersmith.library;

import org.jspecify.annotations.NullMarked;
