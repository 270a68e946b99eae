/** The CUDA driver: loading it, device memory, copies and launches. It knows nothing of filters. */
@NullMarked
package filtersmith.internal.cuda.driver;

import org.jspecify.annotations.NullMarked;
