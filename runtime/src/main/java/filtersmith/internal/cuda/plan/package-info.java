/** Chooses a schedule for a call, and writes the CUDA source and arguments for it. Nothing here needs a GPU. */
@NullMarked
package filtersmith.internal.cuda.plan;

import org.jspecify.annotations.NullMarked;
