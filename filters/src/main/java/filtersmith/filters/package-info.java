/** The built-in filters. Each is written with {@code @Filter}, and used through its generated class. */
@NullMarked
package filtersmith.filters;

import org.jspecify.annotations.NullMarked;
