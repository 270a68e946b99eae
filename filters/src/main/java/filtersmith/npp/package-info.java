/** NPP's filter functions under NPP's names, for porting. They run on any device. Start at {@link filtersmith.npp.Nppi}. */
@NullMarked
package filtersmith.npp;

import org.jspecify.annotations.NullMarked;
