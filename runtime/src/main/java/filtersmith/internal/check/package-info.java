/** Compares a device with the reference back end. */
@NullMarked
package filtersmith.internal.check;

import org.jspecify.annotations.NullMarked;
