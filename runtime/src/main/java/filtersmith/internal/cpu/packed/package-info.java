/** Reduces rows as the image stores them, with all channels together in the lanes of a word. Not API. */
@NullMarked
package filtersmith.internal.cpu.packed;

import org.jspecify.annotations.NullMarked;
