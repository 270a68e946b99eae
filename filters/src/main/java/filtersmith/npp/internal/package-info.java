/** Kernels for the functions whose rounding or limits differ from the typed API's. Not API. */
@NullMarked
package filtersmith.npp.internal;

import org.jspecify.annotations.NullMarked;
