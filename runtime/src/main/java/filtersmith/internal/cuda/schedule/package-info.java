/** Chooses which filters share a kernel, how its threads walk the image, and their grids. It prints no C++. */
@NullMarked
package filtersmith.internal.cuda.schedule;

import org.jspecify.annotations.NullMarked;
