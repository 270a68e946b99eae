/** Rewrites and analyses that prepare a kernel for each back end. */
@NullMarked
package filtersmith.processor.internal.passes;

import org.jspecify.annotations.NullMarked;
