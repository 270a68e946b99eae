/** What all file formats share: pictures in memory, format names and safe output. */
@NullMarked
package filtersmith.cli.internal.files;

import org.jspecify.annotations.NullMarked;
