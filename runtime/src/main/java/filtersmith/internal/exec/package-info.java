/** Plans for graphs, their cache, and the lifetimes and overlap of buffers. Not API. */
@NullMarked
package filtersmith.internal.exec;

import org.jspecify.annotations.NullMarked;
