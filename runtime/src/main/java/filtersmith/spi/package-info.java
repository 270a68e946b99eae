/**
 * What generated classes call. They live on in users' jars, so this package only grows. Programs do not call it
 * themselves.
 */
@NullMarked
package filtersmith.spi;

import org.jspecify.annotations.NullMarked;
