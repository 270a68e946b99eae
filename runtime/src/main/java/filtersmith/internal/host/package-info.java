/** Images on the Java heap, and the reference back end that filters them one sample at a time. Not API. */
@NullMarked
package filtersmith.internal.host;

import org.jspecify.annotations.NullMarked;
