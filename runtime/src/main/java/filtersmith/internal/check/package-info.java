/** The seeded images on which a device is compared with the reference back end. Not API. */
@NullMarked
package filtersmith.internal.check;

import org.jspecify.annotations.NullMarked;
