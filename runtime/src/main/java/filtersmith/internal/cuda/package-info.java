/** The CUDA back end: the driver, device memory and launches. */
@NullMarked
package filtersmith.internal.cuda;

import org.jspecify.annotations.NullMarked;
