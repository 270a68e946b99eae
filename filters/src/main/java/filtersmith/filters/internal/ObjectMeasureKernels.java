package filtersmith.filters.internal;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.Bins;
import filtersmith.Channel;
import filtersmith.Counts;
import filtersmith.DoubleSampler;
import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Input;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Max;
import filtersmith.Maxima;
import filtersmith.Minima;
import filtersmith.Radius;
import filtersmith.Sums;
import filtersmith.X;
import filtersmith.Y;

/** Sums for each label, in the bin before its number. */
final class ObjectMeasureKernels {
    private ObjectMeasureKernels() {}

    /** The shapes are in the first channel. */
    @Filter
    static final class ObjectSums {
        private ObjectSums() {}

        @Kernel
        static void add(
                @Radius(0) FloatWindow image,
                @Radius(0) @Input(type = F32, layout = C1) FloatWindow labels,
                @X int x,
                @Y int y,
                @Channel int channel,
                int bins,
                Max last,
                @Bins(from = "bins") Counts area,
                @Bins(from = "bins") Sums sumX,
                @Bins(from = "bins") Sums sumY,
                @Bins(from = "bins") Minima left,
                @Bins(from = "bins") Minima top,
                @Bins(from = "bins") Maxima right,
                @Bins(from = "bins") Maxima bottom,
                @Bins(from = "bins") Counts missing,
                @Bins(from = "bins") Sums sum,
                @Bins(from = "bins") Minima min,
                @Bins(from = "bins") Maxima max) {
            last.add(labels.at(0, 0));
            int bin = binOf(labels);
            if (bin >= 0 && bin < bins) {
                if (channel == 0) {
                    addShape(bin, x, y, area, sumX, sumY, left, top, right, bottom);
                }
                float sample = image.at(0, 0);
                if (Float.isNaN(sample)) {
                    missing.add(bin);
                }
                sum.add(bin, Float.isNaN(sample) ? 0 : sample);
                min.add(bin, sample);
                max.add(bin, sample);
            }
        }

        @Kernel
        static void add(
                @Radius(0) DoubleWindow image,
                @Radius(0) @Input(type = F32, layout = C1) FloatWindow labels,
                @X int x,
                @Y int y,
                @Channel int channel,
                int bins,
                Max last,
                @Bins(from = "bins") Counts area,
                @Bins(from = "bins") Sums sumX,
                @Bins(from = "bins") Sums sumY,
                @Bins(from = "bins") Minima left,
                @Bins(from = "bins") Minima top,
                @Bins(from = "bins") Maxima right,
                @Bins(from = "bins") Maxima bottom,
                @Bins(from = "bins") Counts missing,
                @Bins(from = "bins") Sums sum,
                @Bins(from = "bins") Minima min,
                @Bins(from = "bins") Maxima max) {
            last.add(labels.at(0, 0));
            int bin = binOf(labels);
            if (bin >= 0 && bin < bins) {
                if (channel == 0) {
                    addShape(bin, x, y, area, sumX, sumY, left, top, right, bottom);
                }
                double sample = image.at(0, 0);
                if (Double.isNaN(sample)) {
                    missing.add(bin);
                }
                sum.add(bin, Double.isNaN(sample) ? 0 : sample);
                min.add(bin, sample);
                max.add(bin, sample);
            }
        }

        private static void addShape(
                int bin,
                int x,
                int y,
                Counts area,
                Sums sumX,
                Sums sumY,
                Minima left,
                Minima top,
                Maxima right,
                Maxima bottom) {
            area.add(bin);
            sumX.add(bin, x);
            sumY.add(bin, y);
            left.add(bin, x);
            top.add(bin, y);
            right.add(bin, x);
            bottom.add(bin, y);
        }
    }

    @Filter(types = F32, layouts = C1)
    static final class ObjectAreas {
        private ObjectAreas() {}

        @Kernel
        static void add(@Radius(0) FloatWindow labels, int bins, @Bins(from = "bins") Counts areas) {
            int bin = binOf(labels);
            if (bin >= 0 && bin < bins) {
                areas.add(bin);
            }
        }
    }

    @Filter(layouts = C1)
    static final class KeepLarge {
        private KeepLarge() {}

        @Kernel
        static int apply(
                @Radius(0) IntWindow in,
                @Radius(0) @Input(type = F32) FloatWindow labels,
                @Input(type = F64) DoubleSampler areas,
                int minArea) {
            int label = (int) labels.at(0, 0);
            return label > 0 && areas.at(label - 1, 0) < minArea ? 0 : in.at(0, 0);
        }

        @Kernel
        static float apply(
                @Radius(0) FloatWindow in,
                @Radius(0) @Input(type = F32) FloatWindow labels,
                @Input(type = F64) DoubleSampler areas,
                int minArea) {
            int label = (int) labels.at(0, 0);
            return label > 0 && areas.at(label - 1, 0) < minArea ? 0 : in.at(0, 0);
        }

        @Kernel
        static double apply(
                @Radius(0) DoubleWindow in,
                @Radius(0) @Input(type = F32) FloatWindow labels,
                @Input(type = F64) DoubleSampler areas,
                int minArea) {
            int label = (int) labels.at(0, 0);
            return label > 0 && areas.at(label - 1, 0) < minArea ? 0 : in.at(0, 0);
        }
    }

    /** The background's is -1. */
    private static int binOf(FloatWindow labels) {
        return Math.max(0, (int) labels.at(0, 0)) - 1;
    }
}
