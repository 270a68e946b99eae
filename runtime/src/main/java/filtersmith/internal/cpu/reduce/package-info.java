/** Computes sums, extremes, medians and convolutions from cached rows. Not API. */
@NullMarked
package filtersmith.internal.cpu.reduce;

import org.jspecify.annotations.NullMarked;
