package filtersmith.cli.internal;

import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.Raster;
import java.io.IOException;
import java.util.Optional;

/** A filtered page, which has no pixels if its samples are still to be computed. */
record Outgoing(Page page, Optional<Raster> samples) {
    /** Gives them in turn. */
    interface Results {
        Optional<Outgoing> next() throws IOException;
    }

    Outgoing(Page page) {
        this(page, Optional.empty());
    }

    Outgoing stripped() {
        Metadata rest = page.metadata().stripped();
        return new Outgoing(page.with(rest), samples.map(raster -> raster.with(rest)));
    }
}
