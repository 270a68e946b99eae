package filtersmith.io.internal.zarr;

import filtersmith.io.Metadata;
import filtersmith.io.internal.StackTags;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the pages of one array say. The first speaks for all, but for their order and their no-data values. */
final class StorePages {
    private static final List<Function<Metadata, Object>> SHARED = List.of(
            Metadata::white, Metadata::placement, said -> StackTags.of(said).map(StackTags::legend));

    private final Metadata first;

    private final Consumer<String> lose;
    private final List<OptionalDouble> marks = new ArrayList<>();
    private boolean inOrder = true;

    /** The first is still to be added. */
    StorePages(Metadata first, Consumer<String> lose) {
        this.first = first;
        this.lose = lose;
    }

    /** Returns the page's index. */
    int add(Metadata page) {
        if (SHARED.stream().anyMatch(part -> !part.apply(page).equals(part.apply(first)))) {
            lose.accept("the white level, scale or placement of a later page, since all get the first's");
        }
        int index = marks.size();
        marks.add(page.noData());
        inOrder &= StackTags.of(page).map(StackTags::page).orElse(index) == index
                || StackTags.stacked(page.axes()).isEmpty();
        return index;
    }

    /** Returns what speaks for all, given the no-data value that they have in common. */
    Metadata metadata(OptionalDouble common) {
        return common.isPresent() ? first.withNoData(common.getAsDouble()) : first;
    }

    int count() {
        return marks.size();
    }

    boolean inOrder() {
        return inOrder;
    }

    /** Returns the no-data value of each. */
    List<OptionalDouble> marks() {
        return marks;
    }
}
