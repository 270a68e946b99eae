/** Numbered lessons in the kernel language. Each has a {@code main} method that writes its pictures. */
@NullMarked
package filtersmith.examples;

import org.jspecify.annotations.NullMarked;
