/** Prints the CUDA source of a schedule, lays out its kernels' argument, and fills that in. Nothing here needs a GPU. */
@NullMarked
package filtersmith.internal.cuda.emit;

import org.jspecify.annotations.NullMarked;
