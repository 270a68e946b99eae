package filtersmith.cli.internal.measure;

import filtersmith.io.Page;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One kind of table. */
public sealed interface TableKind permits StatisticsRows, HistogramRows, ObjectRows, KernelRows {
    /** Takes rows, as their cells by column. */
    interface Rows {
        void add(Map<String, Object> row) throws IOException;
    }

    /** Returns the columns that every such table has. A row may bring more. */
    List<String> columns();

    /**
     * Gives the rows of one page.
     *
     * @param drawing takes over a picture of what was measured, if one is wanted
     */
    void measure(Subject subject, Optional<Consumer<Page>> drawing, Rows rows) throws IOException;
}
