/** Files and pipes, and their safe replacement. */
@NullMarked
package filtersmith.io.internal.files;

import org.jspecify.annotations.NullMarked;
