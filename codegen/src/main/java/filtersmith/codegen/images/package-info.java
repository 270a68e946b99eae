/** Writes the twenty typed image classes. */
@NullMarked
package filtersmith.codegen.images;

import org.jspecify.annotations.NullMarked;
