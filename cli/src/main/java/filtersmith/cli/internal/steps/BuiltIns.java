package filtersmith.cli.internal.steps;

import filtersmith.filters.BoxFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.MedianFilter;
import java.util.List;

/**
 * The steps that have a name. A row is {@code new StepKind(name, description, XFilter.class)}, and takes its parameters
 * and variants from that generated class. {@link StepKind#only} picks some of its factories. {@link StepKind#madeBy}
 * takes them from a class of ours, for defaults or for a step that chooses among several filters.
 */
public final class BuiltIns {
    private BuiltIns() {}

    /** Returns the steps in the order that {@code list} shows them. */
    public static List<StepKind> all() {
        return List.of(
                new StepKind("box", "The mean under a mask.", BoxFilter.class),
                new StepKind("median", "The median under a mask.", MedianFilter.class),
                new StepKind("dilate", "The greatest sample under a mask.", DilateFilter.class).only("of"),
                new StepKind("erode", "The least sample under a mask.", ErodeFilter.class).only("of"));
    }
}
