package filtersmith.io;

import java.util.List;
import java.util.function.Consumer;

/**
 * What a file says in its own format's terms, such as ImageJ's labels, OME-XML or GDAL's band metadata in TIFF. Only a
 * reader makes these. The writer of the same format keeps as much as still holds for the pages that it is given.
 */
public interface FormatTags {
    /** Returns the format that can hold them. */
    FileFormat format();

    /** Returns words for the parts whose loss is worth naming, such as {@code OME-XML}. */
    List<String> names();

    /** Returns this without what may describe people. */
    FormatTags stripped();

    /** Returns this for a picture that has moved, and gives words for each part that cannot follow it. */
    FormatTags moved(Movement movement, Consumer<String> lose);
}
