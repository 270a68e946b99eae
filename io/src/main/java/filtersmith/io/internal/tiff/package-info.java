/** TIFF, with GeoTIFF, ImageJ and OME. */
@NullMarked
package filtersmith.io.internal.tiff;

import org.jspecify.annotations.NullMarked;
