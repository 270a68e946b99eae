/** Reads and type-checks a filter's source, without asking javac to attribute it. */
@NullMarked
package filtersmith.processor.internal.parse;

import org.jspecify.annotations.NullMarked;
