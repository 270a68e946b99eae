/** The kernels behind the colour conversions. Not API. */
@NullMarked
package filtersmith.filters.internal;

import org.jspecify.annotations.NullMarked;
