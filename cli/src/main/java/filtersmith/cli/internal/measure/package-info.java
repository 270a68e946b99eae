/** Turns a page into the rows of a table. */
@NullMarked
package filtersmith.cli.internal.measure;

import org.jspecify.annotations.NullMarked;
