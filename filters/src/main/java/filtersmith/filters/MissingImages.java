package filtersmith.filters;

import filtersmith.Image;
import filtersmith.filters.internal.MarkValueFilter;
import java.util.List;
import java.util.stream.Stream;

/** The small operations on marks and samples that following missing pixels is made of. */
final class MissingImages {
    private MissingImages() {}

    static List<Image> withFirst(List<Image> inputs, Image first) {
        return Stream.concat(Stream.of(first), inputs.stream().skip(1)).toList();
    }

    /** Returns how many bands of each pixel are marked. */
    static Image count(Image marks, int bands) {
        if (bands == 1) {
            return marks;
        }
        Image three = GrayFilter.of(1, 1, 1).run(marks);
        return bands == 3
                ? three
                : AddFilter.of().run(List.of(three, ExtractAlphaFilter.of().run(marks)));
    }

    static Image unmarked(Image like) {
        return MarkValueFilter.of(0, 0).run(like);
    }

    static Image either(Image some, Image others) {
        return MaximumFilter.of().run(List.of(some, others));
    }
}
