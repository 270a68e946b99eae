package filtersmith.cli.internal.stills;

import filtersmith.cli.internal.files.Page;
import java.io.Closeable;
import java.io.IOException;

/** The pages of a still image file. */
interface NumberedPages extends Closeable {
    int count();

    /** Decodes a page, counted from 0, upright. Each page may be read once. */
    Page read(int index) throws IOException;
}
