package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Output;
import filtersmith.Radius;
import filtersmith.Sum;

/** Count the samples that a round of a loop has changed. */
final class ChangeKernels {
    private ChangeKernels() {}

    /** Gives 1 for a change beyond the tolerance, as a float so that a missing sample can be NaN. NaN equals only NaN. */
    @Filter
    @Output(type = F32)
    static final class MarkChange {
        private MarkChange() {}

        @Kernel
        static float apply(@Radius(0) FloatWindow before, @Radius(0) FloatWindow after, double tolerance) {
            float a = before.at(0, 0);
            float b = after.at(0, 0);
            return Math.abs(a - b) > (float) tolerance || Float.isNaN(a) != Float.isNaN(b) ? 1 : 0;
        }

        @Kernel
        static float apply(@Radius(0) DoubleWindow before, @Radius(0) DoubleWindow after, double tolerance) {
            double a = before.at(0, 0);
            double b = after.at(0, 0);
            return Math.abs(a - b) > tolerance || Double.isNaN(a) != Double.isNaN(b) ? 1 : 0;
        }
    }

    /** Counts the marks. */
    @Filter(types = F32)
    static final class CountChanges {
        private CountChanges() {}

        @Kernel
        static void add(@Radius(0) FloatWindow marks, Sum changed) {
            changed.add(marks.at(0, 0) > 0 ? 1 : 0);
        }
    }
}
