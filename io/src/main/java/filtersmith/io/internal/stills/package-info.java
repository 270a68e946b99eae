/** PNG, JPEG, GIF, WebP and BMP. Their containers are taken apart here, and their pixels are left to codecs. */
@NullMarked
package filtersmith.io.internal.stills;

import org.jspecify.annotations.NullMarked;
