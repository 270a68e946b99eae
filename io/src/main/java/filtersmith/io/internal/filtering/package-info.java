/** Takes the bands of a page through a filter, with what they mean. */
@NullMarked
package filtersmith.io.internal.filtering;

import org.jspecify.annotations.NullMarked;
