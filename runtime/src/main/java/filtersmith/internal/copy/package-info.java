/** Checked copies between a back end's images and arrays, buffers, BufferedImages and other images. Not API. */
@NullMarked
package filtersmith.internal.copy;

import org.jspecify.annotations.NullMarked;
