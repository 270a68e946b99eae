/** What the public classes and the back ends share. Not API. */
@NullMarked
package filtersmith.internal;

import org.jspecify.annotations.NullMarked;
