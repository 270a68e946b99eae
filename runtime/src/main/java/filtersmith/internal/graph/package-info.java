/** What is to be computed: nodes with their shapes and footprints, and the bounds that follow from them. Not API. */
@NullMarked
package filtersmith.internal.graph;

import org.jspecify.annotations.NullMarked;
