/** Reads and writes image and video files, with what their samples mean. Start at {@link filtersmith.io.ImageFiles}. */
@NullMarked
package filtersmith.io;

import org.jspecify.annotations.NullMarked;
