/** Zarr stores of versions 2 and 3, with what OME and GDAL keep in their attributes. */
@NullMarked
package filtersmith.io.internal.zarr;

import org.jspecify.annotations.NullMarked;
