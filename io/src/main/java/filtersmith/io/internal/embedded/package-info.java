/** Metadata that several formats embed alike: EXIF, XMP, IPTC and ICC profiles. */
@NullMarked
package filtersmith.io.internal.embedded;

import org.jspecify.annotations.NullMarked;
