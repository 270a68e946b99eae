/** Shares work among the cpu back end's threads. */
@NullMarked
package filtersmith.internal.cpu.threads;

import org.jspecify.annotations.NullMarked;
