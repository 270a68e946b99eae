/** Failures and suggestions, as the user reads them. */
@NullMarked
package filtersmith.cli.internal.messages;

import org.jspecify.annotations.NullMarked;
