package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.FloatSampler;
import filtersmith.Kernel;
import filtersmith.X;
import filtersmith.Y;

/** Turns each pixel about the centre, the more the nearer it is. */
@Filter
final class SwirlWarp {
    private SwirlWarp() {}

    @Kernel
    static float apply(FloatSampler in, @X int x, @Y int y, float turn) {
        float centreX = in.width() / 2f;
        float centreY = in.height() / 2f;
        float dx = x - centreX;
        float dy = y - centreY;
        float angle = turn * Math.max(0, 1 - (float) Math.sqrt(dx * dx + dy * dy) / centreX);
        float cosine = (float) Math.cos(angle);
        float sine = (float) Math.sin(angle);
        return bilinear(in, centreX + cosine * dx - sine * dy, centreY + sine * dx + cosine * dy);
    }

    static float bilinear(FloatSampler in, float u, float v) {
        int left = (int) Math.floor(u);
        int top = (int) Math.floor(v);
        float s = u - left;
        float t = v - top;
        float above = in.at(left, top) + s * (in.at(left + 1, top) - in.at(left, top));
        float below = in.at(left, top + 1) + s * (in.at(left + 1, top + 1) - in.at(left, top + 1));
        return above + t * (below - above);
    }
}
