package filtersmith.filters.internal;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.Access;
import filtersmith.internal.View;
import java.util.List;

/** Fills one chroma plane: by the fast point operation where the pixels come in aligned pairs, and by the other kernel elsewhere. */
public final class ChromaWriter {
    /** What each channel adds to a sample, in fixed point. */
    public record Weights(int first, int second, int third) {}

    private final ImageFilter threeChannels;
    private final ImageFilter fourChannels;
    private final ImageFilter anyBlocks;

    private ChromaWriter(Weights a, Weights b, boolean pair) {
        threeChannels =
                WholeBlocksToChromaFilter.of(a.first, a.second, a.third, b.first, b.second, b.third, pair, false);
        fourChannels = WholeBlocksToChromaFilter.of(a.first, a.second, a.third, b.first, b.second, b.third, pair, true);
        anyBlocks = AnyBlocksToChromaFilter.of(a.first, a.second, a.third, b.first, b.second, b.third, pair);
    }

    public static ChromaWriter planar(Weights weights) {
        return new ChromaWriter(weights, weights, false);
    }

    public static ChromaWriter interleaved(Weights first, Weights second) {
        return new ChromaWriter(first, second, true);
    }

    /** Takes an 8u colour image, and a whole plane of half its size, rounded up. */
    public void write(Image source, Image plane) {
        View view = Access.view(source);
        int columns = view.width() / 2;
        int rows = view.height() / 2;
        if (columns == 0 || rows == 0 || ((view.offset() | view.step()) & 1) != 0) {
            anyBlocks.run(List.of(source), plane);
            return;
        }
        List<Image> halves = List.of(everyOtherRow(source, 0), everyOtherRow(source, 1));
        (view.layout() == Layout.C3 ? threeChannels : fourChannels).run(halves, plane.roi(0, 0, columns, rows));
        if (columns < plane.width()) {
            anyBlocks.run(List.of(source), plane.roi(columns, 0, 1, plane.height()));
        }
        if (rows < plane.height()) {
            anyBlocks.run(List.of(source), plane.roi(0, rows, columns, 1));
        }
    }

    private static Image everyOtherRow(Image source, int firstRow) {
        View view = Access.view(source);
        int width = view.width() / 2;
        int height = view.height() / 2;
        long origin = view.offset() + firstRow * view.step();
        return Access.image(
                source,
                new View(
                        view.memory(),
                        origin,
                        2 * view.step(),
                        PixelType.U16,
                        view.layout(),
                        width,
                        height,
                        0,
                        0,
                        width,
                        height));
    }
}
