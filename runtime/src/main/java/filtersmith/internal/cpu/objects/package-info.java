/** Labelling and the distance transform. Both read their input once, into a bit for each pixel. */
@NullMarked
package filtersmith.internal.cpu.objects;

import org.jspecify.annotations.NullMarked;
