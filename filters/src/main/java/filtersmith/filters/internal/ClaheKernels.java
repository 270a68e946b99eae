package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.Affine;
import filtersmith.Bins;
import filtersmith.Channel;
import filtersmith.Counts;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Size;
import filtersmith.ToInput;
import filtersmith.X;
import filtersmith.Y;

/**
 * The steps of CLAHE, which round as OpenCV's do. The tiles' counts follow each other in one row, and later
 * images have a row for each tile. Floating samples are first turned into whole levels.
 */
final class ClaheKernels {
    private ClaheKernels() {}

    @Filter(types = {F32, F64})
    static final class ToLevels {
        private ToLevels() {}

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in,
                @Input(type = F64) DoubleSampler low,
                @Input(type = F64) DoubleSampler high,
                int levels) {
            double sample = in.at(0, 0);
            return Double.isNaN(sample) ? sample : Binning.bin(sample, low.at(0, 0), high.at(0, 0), levels);
        }
    }

    @Filter
    static final class TileCounts {
        private TileCounts() {}

        @Kernel
        static void add(
                @Radius(0) IntWindow in,
                @X int x,
                @Y int y,
                int tileWidth,
                int tileHeight,
                int tilesX,
                int levels,
                int lowest,
                int bins,
                @Bins(from = "bins") Counts counts) {
            count(
                    (y / tileHeight * tilesX + x / tileWidth) * levels + level(in.at(0, 0), lowest, levels),
                    bins,
                    counts);
        }

        @Kernel
        static void add(
                @Radius(0) DoubleWindow in,
                @X int x,
                @Y int y,
                int tileWidth,
                int tileHeight,
                int tilesX,
                int levels,
                int lowest,
                int bins,
                @Bins(from = "bins") Counts counts) {
            if (!Double.isNaN(in.at(0, 0))) {
                count(
                        (y / tileHeight * tilesX + x / tileWidth) * levels + level((int) in.at(0, 0), lowest, levels),
                        bins,
                        counts);
            }
        }

        private static void count(int bin, int bins, Counts counts) {
            // Testing the bin spares a GPU's caller the wait for a fault.
            if (bin >= 0 && bin < bins) {
                counts.add(bin);
            }
        }
    }

    @Filter(types = F64)
    static final class ClipCounts {
        private ClipCounts() {}

        @OutputSize
        static Size size(Size totals, int levels) {
            return new Size(levels, totals.width());
        }

        @Kernel
        static double apply(
                DoubleSampler counts, DoubleSampler totals, @X int level, @Y int tile, int levels, double limit) {
            double count = counts.at(tile * levels + level, 0);
            double most = Math.max(1, Math.floor(limit * totals.at(tile, 0) / levels));
            return limit > 0 ? Math.min(count, most) : count;
        }
    }

    /** What was clipped goes to all levels alike, and the remainder to evenly spaced ones. */
    @Filter(types = F64)
    @Output(type = F32)
    static final class TileTables {
        private TileTables() {}

        @OutputSize
        static Size size(Size running) {
            return running;
        }

        @Kernel
        static float apply(
                DoubleSampler running, DoubleSampler totals, @X int level, @Y int tile, float white, boolean whole) {
            int levels = running.width();
            double total = totals.at(tile, 0);
            double clipped = total - running.at(levels - 1, tile);
            double each = Math.floor(clipped / levels);
            double remainder = clipped - each * levels;
            double spacing = Math.floor(levels / Math.max(1, remainder));
            double shared = each * (level + 1) + Math.min(remainder, Math.floor(level / spacing) + 1);
            float sum = (float) (running.at(level, tile) + shared);
            float tone = whole ? (float) Math.rint(sum * (white / (float) total)) : sum / (float) total * white;
            return total > 0 ? tone : (float) level / (levels - 1) * white;
        }
    }

    /** Mixes what the tables of the four nearest tiles give. Channels from {@code filtered} on stay. It states its
     * size, so that a region is the picture. */
    @Filter
    static final class BlendTiles {
        private BlendTiles() {}

        @OutputSize
        static Size size(Size in) {
            return in;
        }

        @ToInput
        static Affine toInput() {
            return new Affine(1, 0, 0, 0, 1, 0);
        }

        @Kernel
        static float apply(
                @Radius(0) IntWindow in,
                @Input(type = F32) FloatSampler tables,
                @X int x,
                @Y int y,
                @Channel int channel,
                Size tile,
                Size tiles,
                int levels,
                int lowest,
                int filtered) {
            int sample = in.at(0, 0);
            return channel >= filtered ? sample : blend(tables, x, y, tile, tiles, level(sample, lowest, levels));
        }

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in,
                @Input(type = F32) FloatSampler tables,
                @X int x,
                @Y int y,
                @Channel int channel,
                Size tile,
                Size tiles,
                int levels,
                int lowest,
                int filtered) {
            double sample = in.at(0, 0);
            return channel >= filtered || Double.isNaN(sample)
                    ? sample
                    : blend(tables, x, y, tile, tiles, level((int) sample, lowest, levels));
        }

        private static float blend(FloatSampler tables, int x, int y, Size tile, Size tiles, int level) {
            float across = x * (1f / tile.width()) - 0.5f;
            float down = y * (1f / tile.height()) - 0.5f;
            int column = (int) Math.floor(across);
            int row = (int) Math.floor(down);
            float right = across - column;
            float below = down - row;
            int first = Math.max(column, 0);
            int second = Math.min(column + 1, tiles.width() - 1);
            int top = Math.max(row, 0) * tiles.width();
            int bottom = Math.min(row + 1, tiles.height() - 1) * tiles.width();
            float upper = tables.at(level, top + first) * (1 - right) + tables.at(level, top + second) * right;
            float lower = tables.at(level, bottom + first) * (1 - right) + tables.at(level, bottom + second) * right;
            return upper * (1 - below) + lower * below;
        }
    }

    /** A sample above white counts as white. */
    private static int level(int sample, int lowest, int levels) {
        return Math.min(sample - lowest, levels - 1);
    }
}
