package filtersmith.benchmarks.kernels;

import filtersmith.Filter;
import filtersmith.IntWindow;
import filtersmith.Kernel;
import filtersmith.Radius;
import filtersmith.X;
import filtersmith.Y;

/** Draws Mandelbrot's set. The input gives only the size. */
@Filter
final class EscapeTime {
    private EscapeTime() {}

    @Kernel
    static int apply(@Radius(0) IntWindow unused, @X int x, @Y int y, float step, int most) {
        float real = x * step - 2.5f;
        float imaginary = y * step - 1;
        float a = 0;
        float b = 0;
        int turns = 0;
        while (turns < most && a * a + b * b <= 4) {
            float next = a * a - b * b + real;
            b = 2 * a * b + imaginary;
            a = next;
            turns++;
        }
        return turns;
    }
}
