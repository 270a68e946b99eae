/** Runs measuring kernels. Not API. */
@NullMarked
package filtersmith.internal.cpu.measure;

import org.jspecify.annotations.NullMarked;
