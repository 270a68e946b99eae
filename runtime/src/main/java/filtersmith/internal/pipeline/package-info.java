/** Runs filters in a row, on many images, on video frames, and in tiles. */
@NullMarked
package filtersmith.internal.pipeline;

import org.jspecify.annotations.NullMarked;
