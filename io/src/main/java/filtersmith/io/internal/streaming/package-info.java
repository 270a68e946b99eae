/** Pages that are never in memory as a whole. */
@NullMarked
package filtersmith.io.internal.streaming;

import org.jspecify.annotations.NullMarked;
