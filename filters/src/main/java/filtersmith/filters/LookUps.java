package filtersmith.filters;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U8;

import filtersmith.Channel;
import filtersmith.DoubleWindow;
import filtersmith.Factory;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.filters.WholePixels.Three;
import filtersmith.library.Curves;

/** The filters that look samples up in tables. */
final class LookUps {
    private LookUps() {}

    /** Returns where a sample lies among entries that span 0 to white: exactly on its own, if each has one. */
    private static float index(FloatWindow in, int count) {
        return count - 1 == in.white() ? in.at(0, 0) : in.at(0, 0) / in.white() * (count - 1);
    }

    private static float[] joined(float[]... tables) {
        int count = tables[0].length;
        if (count < 2) {
            throw new IllegalArgumentException(
                    "A table needs at least two entries, for 0 and for white, but this has " + count + ".");
        }
        float[] all = new float[Math.multiplyExact(tables.length, count)];
        for (int i = 0; i < tables.length; i++) {
            if (tables[i].length != count) {
                throw new IllegalArgumentException("The table for channel " + i + " has " + tables[i].length
                        + " entries, but the first has " + count + ". Give them one length.");
            }
            System.arraycopy(tables[i], 0, all, i * count, count);
        }
        return all;
    }

    /** Replaces each sample by its entry in one table. */
    @Filter
    static final class LookUp {
        private LookUp() {}

        /**
         * Returns the filter. The entries are the results for evenly spaced samples from 0 to white, with straight lines
         * between them. So 256 entries give each 8u sample its own.
         */
        @Factory
        static LookUpFilter of(float[] table) {
            return LookUpFilter.create(joined(table));
        }

        @Kernel
        static float apply(@Radius(0) FloatWindow in, float[] table) {
            return Curves.lookUp(table, index(in, table.length));
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, float[] table) {
            return Curves.lookUp(table, 0, table.length, in.at(0, 0) * (table.length - 1));
        }
    }

    /** Replaces each sample by its entry in its channel's table, as {@link LookUpFilter} does. */
    @Filter(layouts = {C3, C4, AC4})
    static final class ChannelLookUp {
        private ChannelLookUp() {}

        /** Returns the filter for three tables of one length. A fourth channel stays. */
        @Factory
        static ChannelLookUpFilter of(float[] first, float[] second, float[] third) {
            return ChannelLookUpFilter.create(joined(first, second, third), first.length);
        }

        /** Returns the filter for four tables of one length. The fourth is for C4, and not for the alpha of AC4. */
        @Factory
        static ChannelLookUpFilter of(float[] first, float[] second, float[] third, float[] fourth) {
            return ChannelLookUpFilter.create(joined(first, second, third, fourth), first.length);
        }

        @Kernel
        static float apply(@Radius(0) FloatWindow in, @Channel int channel, float[] tables, int count) {
            return channel == 3 && tables.length == 3 * count
                    ? in.at(0, 0)
                    : Curves.lookUp(tables, channel * count, count, index(in, count));
        }

        @Kernel
        static double apply(@Radius(0) DoubleWindow in, @Channel int channel, float[] tables, int count) {
            return channel == 3 && tables.length == 3 * count
                    ? in.at(0, 0)
                    : Curves.lookUp(tables, channel * count, count, in.at(0, 0) * (count - 1));
        }
    }

    /** Shows gray in colours, as 8u RGB. Samples beyond the range get the colour of its end, and NaN the first. */
    @Filter(layouts = C1)
    @Output(type = U8, layout = C3)
    static final class ColourMap {
        private ColourMap() {}

        /** Returns the filter that spreads a ready scale from 0 to white. */
        @Factory
        static ColourMapFilter of(ColourScale scale) {
            return of(scale.colours());
        }

        /** Returns the filter that spreads two or more colours, each as {@code 0xRRGGBB}, evenly from 0 to white. */
        @Factory
        static ColourMapFilter of(int[] colours) {
            return ColourMapFilter.create(planesOf(colours), 0, colours.length - 1, true);
        }

        /** Returns the filter that spreads them from the sample {@code low} to the sample {@code high}. */
        @Factory
        static ColourMapFilter of(int[] colours, double low, double high) {
            double perSample = (colours.length - 1) / (Checks.finite("high", high) - Checks.finite("low", low));
            if (!Float.isFinite((float) perSample) || !Float.isFinite((float) low)) {
                throw new IllegalArgumentException("No colours fit between " + low + " and " + high
                        + ". Give two different numbers that a float can hold.");
            }
            return ColourMapFilter.create(planesOf(colours), low, perSample, false);
        }

        private static float[] planesOf(int[] colours) {
            float[][] planes = new float[3][colours.length];
            for (int i = 0; i < colours.length; i++) {
                for (int channel = 0; channel < 3; channel++) {
                    planes[channel][i] = colours[i] >> (16 - 8 * channel) & 0xFF;
                }
            }
            return joined(planes);
        }

        @Kernel
        static Three apply(@Radius(0) FloatWindow in, float[] planes, double low, double gain, boolean upToWhite) {
            return colour(planes, (in.at(0, 0) - (float) low) * ((float) gain / (upToWhite ? in.white() : 1)));
        }

        @Kernel
        static Three apply(@Radius(0) DoubleWindow in, float[] planes, double low, double gain, boolean upToWhite) {
            return colour(planes, (float) ((in.at(0, 0) - low) * gain));
        }

        private static Three colour(float[] planes, float index) {
            int count = planes.length / 3;
            return new Three(
                    Curves.lookUp(planes, 0, count, index),
                    Curves.lookUp(planes, count, count, index),
                    Curves.lookUp(planes, 2 * count, count, index));
        }
    }
}
