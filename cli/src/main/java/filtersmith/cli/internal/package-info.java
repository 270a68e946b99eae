/** The filtersmith command and its subcommands. */
@NullMarked
package filtersmith.cli.internal;

import org.jspecify.annotations.NullMarked;
