/** What FloatMath shares with its forms for whole rows. Not API. */
@NullMarked
package filtersmith.internal.math;

import org.jspecify.annotations.NullMarked;
