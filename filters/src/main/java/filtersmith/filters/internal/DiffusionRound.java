package filtersmith.filters.internal;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;

import filtersmith.DoubleWindow;
import filtersmith.Filter;
import filtersmith.FloatMath;
import filtersmith.FloatWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.filters.Conductance;

/**
 * One round of Perona and Malik's diffusion. Neighbours write the flow between them as the same expression, so a back
 * end that computes both can share it.
 */
@Filter(types = {F32, F64})
final class DiffusionRound {
    private DiffusionRound() {}

    @Kernel
    static float apply(@Radius(1) FloatWindow in, Conductance conductance, double perEdge, double rate) {
        float own = in.at(0, 0);
        float scale = (float) perEdge;
        float across = flow(in.at(1, 0) - own, scale, conductance) - flow(own - in.at(-1, 0), scale, conductance);
        float down = flow(in.at(0, 1) - own, scale, conductance) - flow(own - in.at(0, -1), scale, conductance);
        return Math.fma(across + down, (float) rate, own);
    }

    @Kernel
    static double apply(@Radius(1) DoubleWindow in, Conductance conductance, double perEdge, double rate) {
        double own = in.at(0, 0);
        double scale = perEdge;
        double across = flow(in.at(1, 0) - own, scale, conductance) - flow(own - in.at(-1, 0), scale, conductance);
        double down = flow(in.at(0, 1) - own, scale, conductance) - flow(own - in.at(0, -1), scale, conductance);
        return Math.fma(across + down, rate, own);
    }

    /** Nothing flows to or from a sample that is not finite. */
    private static float flow(float difference, float perEdge, Conductance conductance) {
        float steep = difference * perEdge;
        float flow = switch (conductance) {
            case EXPONENTIAL -> difference * FloatMath.exp(-steep * steep);
            case RATIONAL -> difference / (1 + steep * steep);
            case TUKEY -> {
                float within = Math.max(1 - steep * steep, 0);
                yield difference * within * within;
            }
        };
        return Float.isNaN(flow) ? 0 : flow;
    }

    /** Nothing flows to or from a sample that is not finite. */
    private static double flow(double difference, double perEdge, Conductance conductance) {
        double steep = difference * perEdge;
        double flow = switch (conductance) {
            case EXPONENTIAL -> difference * Math.exp(-steep * steep);
            case RATIONAL -> difference / (1 + steep * steep);
            case TUKEY -> {
                double within = Math.max(1 - steep * steep, 0);
                yield difference * within * within;
            }
        };
        return Double.isNaN(flow) ? 0 : flow;
    }
}
