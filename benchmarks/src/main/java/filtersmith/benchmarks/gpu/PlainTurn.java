package filtersmith.benchmarks.gpu;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** A user's warp: a bilinear rotation about the first pixel. */
@Filter
final class PlainTurn {
    private PlainTurn() {}

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, float cosine, float sine) {
        float fromX = cosine * x - sine * y;
        float fromY = sine * x + cosine * y;
        int left = (int) Math.floor(fromX);
        int top = (int) Math.floor(fromY);
        float above = mix(in.at(left, top), in.at(left + 1, top), fromX - left);
        float below = mix(in.at(left, top + 1), in.at(left + 1, top + 1), fromX - left);
        return mix(above, below, fromY - top);
    }

    static float mix(float from, float to, float share) {
        return from + share * (to - from);
    }
}
