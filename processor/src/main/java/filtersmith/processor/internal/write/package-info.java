/** Prints a filter as CUDA source and as a Java class. */
@NullMarked
package filtersmith.processor.internal.write;

import org.jspecify.annotations.NullMarked;
