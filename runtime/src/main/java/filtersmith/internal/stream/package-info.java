/** Runs plans many times: over tiles, frames and batches. Not API. */
@NullMarked
package filtersmith.internal.stream;

import org.jspecify.annotations.NullMarked;
