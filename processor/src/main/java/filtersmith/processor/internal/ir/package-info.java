/** Kernel bodies as typed trees in which every conversion is explicit. */
@NullMarked
package filtersmith.processor.internal.ir;

import org.jspecify.annotations.NullMarked;
