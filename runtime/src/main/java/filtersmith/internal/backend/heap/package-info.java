/** Images on the Java heap, which the cpu and reference back ends share. Not API. */
@NullMarked
package filtersmith.internal.backend.heap;

import org.jspecify.annotations.NullMarked;
