/** Annotation processors that write filtersmith's own repetitive classes. */
@NullMarked
package filtersmith.codegen;

import org.jspecify.annotations.NullMarked;
