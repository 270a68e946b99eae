/** Writes the NPP-compatible API from {@code functions.tsv}, the list of NPP's functions and their C parameters. */
@NullMarked
package filtersmith.codegen.npp;

import org.jspecify.annotations.NullMarked;
