/** The formats that ImageIO's plug-ins decode. */
@NullMarked
package filtersmith.io.internal.imageio;

import org.jspecify.annotations.NullMarked;
