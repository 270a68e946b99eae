package filtersmith.internal.graph;

import filtersmith.Border;
import filtersmith.Mask;

/** Which pixels of one input decide a part of a kernel's result. */
public sealed interface Footprint {
    /** Returns the pixels that are read for the {@code computed} ones, from an input that has this extent. */
    Area reads(Area computed, Area extent);

    /** Returns whether a pixel may depend on one at the other end of the image. */
    boolean reachesAcross();

    /** The cells of a mask around each pixel, and what the border puts in their place. */
    record Around(Mask mask, Border.Mode border) implements Footprint {
        @Override
        public Area reads(Area computed, Area extent) {
            if (isPoint() || computed.contains(extent)) {
                return computed.within(extent);
            }
            long left = computed.left() - mask.anchorX();
            long top = computed.top() - mask.anchorY();
            long right = computed.right() + mask.width() - 1 - mask.anchorX();
            long bottom = computed.bottom() + mask.height() - 1 - mask.anchorY();
            return new Area(
                    first(left, right, extent.left(), extent.right()),
                    first(top, bottom, extent.top(), extent.bottom()),
                    -first(-right, -left, -extent.right(), -extent.left()),
                    -first(-bottom, -top, -extent.bottom(), -extent.top()));
        }

        /** Returns the first pixel that reads from {@code start} up to {@code end} lead to. Negate all for the last. */
        private long first(long start, long end, long nearEdge, long farEdge) {
            long reached = end <= farEdge
                    ? start
                    : switch (border) {
                        case REPLICATE, CONSTANT -> start;
                        case REFLECT, MIRROR -> Math.min(start, 2 * farEdge - end - 1);
                        case WRAP -> nearEdge;
                    };
            return Math.max(nearEdge, reached);
        }

        public boolean isPoint() {
            return mask.width() == 1 && mask.height() == 1;
        }

        @Override
        public boolean reachesAcross() {
            return border == Border.Mode.WRAP && !isPoint();
        }
    }

    /** The one pixel under each, in an image of half the size. */
    record Halved() implements Footprint {
        @Override
        public Area reads(Area computed, Area extent) {
            return computed.halved();
        }

        @Override
        public boolean reachesAcross() {
            return false;
        }
    }

    /**
     * What a sampler's {@code @Reads} method says, and what the border puts in place of it.
     *
     * @param carriesAlpha whether the pixels under the result are read too
     */
    record Declared(Stated stated, int input, boolean carriesAlpha) implements Footprint {
        @Override
        public Area reads(Area computed, Area extent) {
            Area asked = stated.reads(input, computed);
            Border.Mode border = stated.binding().border().mode();
            Area held = Span.area(
                    Span.columnsOf(asked).held(extent.right(), border),
                    Span.rowsOf(asked).held(extent.bottom(), border));
            return carriesAlpha ? held.with(computed) : held;
        }

        /** Returns the reads that a held part of a picture answers as the whole would. */
        public static Area readable(Area held, Shape picture, Border.Mode border) {
            return Span.area(
                    Span.columnsOf(held).answers(picture.width(), border),
                    Span.rowsOf(held).answers(picture.height(), border));
        }

        @Override
        public boolean reachesAcross() {
            return false;
        }
    }

    /** Any pixel, as a sampler may read. */
    record Whole() implements Footprint {
        @Override
        public Area reads(Area computed, Area extent) {
            return extent;
        }

        @Override
        public boolean reachesAcross() {
            return true;
        }
    }
}
