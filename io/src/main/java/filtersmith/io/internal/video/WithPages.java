package filtersmith.io.internal.video;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import java.util.List;
import java.util.stream.Stream;

/** A filter of several inputs as one of a frame's picture, with the pages that go with that frame. */
public record WithPages(PageFilter filter, List<Page> further) implements ImageFilter {
    @Override
    public Image run(List<? extends Image> inputs) {
        List<Page> pages = Stream.concat(Stream.of(Page.of(inputs.get(0))), further.stream())
                .toList();
        return filter.apply(pages, note -> {}).image();
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        try (Image result = run(inputs)) {
            result.copyTo(output);
        }
    }

    /** The steps have their own. */
    @Override
    public ImageFilter withBorder(Border border) {
        return this;
    }
}
