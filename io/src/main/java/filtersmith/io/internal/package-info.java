/** What joins the public classes to the formats. */
@NullMarked
package filtersmith.io.internal;

import org.jspecify.annotations.NullMarked;
