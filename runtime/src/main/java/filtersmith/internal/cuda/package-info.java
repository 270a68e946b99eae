/** The CUDA back end: what joins the planner, the compiler and the driver. */
@NullMarked
package filtersmith.internal.cuda;

import org.jspecify.annotations.NullMarked;
