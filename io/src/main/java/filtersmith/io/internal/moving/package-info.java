/** The arithmetic by which a placement and a scale follow a picture that has moved. */
@NullMarked
package filtersmith.io.internal.moving;

import org.jspecify.annotations.NullMarked;
