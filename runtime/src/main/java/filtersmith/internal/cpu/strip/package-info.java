/** The ways to walk down a strip of the output, run a kernel on its rows and store them. Not API. */
@NullMarked
package filtersmith.internal.cpu.strip;

import org.jspecify.annotations.NullMarked;
