/** Rewrites and analyses that prepare a kernel for CUDA. */
@NullMarked
package filtersmith.processor.internal.passes;

import org.jspecify.annotations.NullMarked;
