/** The annotation processor that turns a filter class into CUDA source and a typed Java class. */
@NullMarked
package filtersmith.processor;

import org.jspecify.annotations.NullMarked;
