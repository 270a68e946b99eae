/** Kernels as users write them, with the images on which they are timed. */
@NullMarked
package filtersmith.benchmarks.kernels;

import org.jspecify.annotations.NullMarked;
