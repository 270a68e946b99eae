/** The cpu back end: generated row loops over padded row buffers, on all cores. Not API. */
@NullMarked
package filtersmith.internal.cpu;

import org.jspecify.annotations.NullMarked;
