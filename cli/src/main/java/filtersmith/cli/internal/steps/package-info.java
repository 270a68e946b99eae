/** Turns the text of a step into a filter, and runs filters on pictures. */
@NullMarked
package filtersmith.cli.internal.steps;

import org.jspecify.annotations.NullMarked;
