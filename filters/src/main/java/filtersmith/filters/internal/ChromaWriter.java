package filtersmith.filters.internal;

import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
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
        int columns = source.width() / 2;
        int rows = source.height() / 2;
        if (columns == 0 || rows == 0 || !DeviceMemory.of(source).isAligned(PixelType.U16, 0, source.step())) {
            anyBlocks.run(List.of(source), plane);
            return;
        }
        List<Image> halves = List.of(everyOtherRow(source, 0), everyOtherRow(source, 1));
        (source.layout() == Layout.C3 ? threeChannels : fourChannels).run(halves, plane.roi(0, 0, columns, rows));
        if (columns < plane.width()) {
            anyBlocks.run(List.of(source), plane.roi(columns, 0, 1, plane.height()));
        }
        if (rows < plane.height()) {
            anyBlocks.run(List.of(source), plane.roi(0, rows, columns, 1));
        }
    }

    private static Image everyOtherRow(Image source, int firstRow) {
        long step = source.step();
        return DeviceMemory.of(source)
                .image(
                        PixelType.U16,
                        source.layout(),
                        firstRow * step,
                        2 * step,
                        source.width() / 2,
                        source.height() / 2);
    }
}
