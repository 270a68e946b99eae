/** Reads and writes still images. */
@NullMarked
package filtersmith.cli.internal.stills;

import org.jspecify.annotations.NullMarked;
