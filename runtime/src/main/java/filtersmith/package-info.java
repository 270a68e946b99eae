/** Filters written as plain Java methods, the images they work on, and the devices that run them. */
@NullMarked
package filtersmith;

import org.jspecify.annotations.NullMarked;
