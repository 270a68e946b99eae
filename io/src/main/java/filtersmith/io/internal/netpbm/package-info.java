/** PBM, PGM, PPM and PAM. */
@NullMarked
package filtersmith.io.internal.netpbm;

import org.jspecify.annotations.NullMarked;
