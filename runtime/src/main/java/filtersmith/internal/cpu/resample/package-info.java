/** A sampler's {@code resample}: down the columns on whole rows, and then across them. Not API. */
@NullMarked
package filtersmith.internal.cpu.resample;

import org.jspecify.annotations.NullMarked;
