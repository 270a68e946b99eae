/** From CUDA source to machine code: NVRTC and the disk cache. Nothing here needs a GPU. */
@NullMarked
package filtersmith.internal.cuda.compile;

import org.jspecify.annotations.NullMarked;
