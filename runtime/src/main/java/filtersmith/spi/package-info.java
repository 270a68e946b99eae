/** What generated classes call. Programs do not, and it changes with the {@link Contract}'s version. */
@NullMarked
package filtersmith.spi;

import org.jspecify.annotations.NullMarked;
