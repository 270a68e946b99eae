/** What a back end offers and is given: memory, views of it, and calls of grouped kernels. Not API. */
@NullMarked
package filtersmith.internal.backend;

import org.jspecify.annotations.NullMarked;
