/** Reads and writes Y4M and raw video, one frame at a time. */
@NullMarked
package filtersmith.io.internal.video;

import org.jspecify.annotations.NullMarked;
