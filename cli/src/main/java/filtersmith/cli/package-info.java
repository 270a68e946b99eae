/** The entry point of the command line, which filters image and video files. */
@NullMarked
package filtersmith.cli;

import org.jspecify.annotations.NullMarked;
