/** Samples in host memory. */
@NullMarked
package filtersmith.io.internal.pixels;

import org.jspecify.annotations.NullMarked;
