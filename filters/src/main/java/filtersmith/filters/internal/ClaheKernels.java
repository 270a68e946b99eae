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
import filtersmith.X;
import filtersmith.Y;
import filtersmith.FloatSampler;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.OutputSize;
import filtersmith.Radius;
import filtersmith.Size;
import filtersmith.ToInput;

/**
 * The steps of CLAHE, which round as OpenCV's do. Histograms and tables are one row, in which the tiles follow each
 * other. Floating samples are first turned into whole levels.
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
                Size tile,
                int tilesX,
                int levels,
                int lowest,
                int bins,
                @Bins(from = "bins") Counts counts) {
            count(start(x, y, tile, tilesX, levels) + level(in.at(0, 0), lowest, levels), bins, counts);
        }

        @Kernel
        static void add(
                @Radius(0) DoubleWindow in,
                @X int x,
                @Y int y,
                Size tile,
                int tilesX,
                int levels,
                int lowest,
                int bins,
                @Bins(from = "bins") Counts counts) {
            if (!Double.isNaN(in.at(0, 0))) {
                count(start(x, y, tile, tilesX, levels) + level((int) in.at(0, 0), lowest, levels), bins, counts);
            }
        }

        private static int start(int x, int y, Size tile, int tilesX, int levels) {
            return (y / tile.height() * tilesX + x / tile.width()) * levels;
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

        @Kernel
        static double apply(@Radius(0) DoubleWindow counts, DoubleSampler totals, @X int x, int levels, double limit) {
            double most = Math.max(1, Math.floor(limit * totals.at(x / levels, 0) / levels));
            return limit > 0 ? Math.min(counts.at(0, 0), most) : counts.at(0, 0);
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
        static float apply(DoubleSampler running, DoubleSampler totals, @X int x, int levels, float white, boolean whole) {
            int tile = x / levels;
            int level = x - tile * levels;
            double total = totals.at(tile, 0);
            double before = Binning.before(running, tile * levels);
            double clipped = total - (running.at((tile + 1) * levels - 1, 0) - before);
            double each = Math.floor(clipped / levels);
            double remainder = clipped - each * levels;
            double spacing = Math.floor(levels / Math.max(1, remainder));
            double shared = each * (level + 1) + Math.min(remainder, Math.floor(level / spacing) + 1);
            float sum = (float) (running.at(x, 0) - before + shared);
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
            return channel >= filtered ? sample : blend(tables, x, y, tile, tiles, levels, level(sample, lowest, levels));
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
            return channel >= filtered || Double.isNaN(sample) ? sample : blend(tables, x, y, tile, tiles, levels, level((int) sample, lowest, levels));
        }

        private static float blend(FloatSampler tables, int x, int y, Size tile, Size tiles, int levels, int level) {
            float across = x * (1f / tile.width()) - 0.5f;
            float down = y * (1f / tile.height()) - 0.5f;
            int column = (int) Math.floor(across);
            int row = (int) Math.floor(down);
            float right = across - column;
            float below = down - row;
            int leftBin = Math.max(column, 0) * levels + level;
            int rightBin = Math.min(column + 1, tiles.width() - 1) * levels + level;
            int top = Math.max(row, 0) * tiles.width() * levels;
            int bottom = Math.min(row + 1, tiles.height() - 1) * tiles.width() * levels;
            float upper = tables.at(top + leftBin, 0) * (1 - right) + tables.at(top + rightBin, 0) * right;
            float lower = tables.at(bottom + leftBin, 0) * (1 - right) + tables.at(bottom + rightBin, 0) * right;
            return upper * (1 - below) + lower * below;
        }
    }

    /** A sample above white counts as white. */
    private static int level(int sample, int lowest, int levels) {
        return Math.min(sample - lowest, levels - 1);
    }
}
