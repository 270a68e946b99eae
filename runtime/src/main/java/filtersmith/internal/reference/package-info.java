/** The back end that calls the author's own method. Not API. */
@NullMarked
package filtersmith.internal.reference;

import org.jspecify.annotations.NullMarked;
