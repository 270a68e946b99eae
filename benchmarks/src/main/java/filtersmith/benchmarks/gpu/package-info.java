/** Times filters on a GPU, beside NPP and a device copy. */
@NullMarked
package filtersmith.benchmarks.gpu;

import org.jspecify.annotations.NullMarked;
