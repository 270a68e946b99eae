package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

record Rgb(float r, float g, float b) {
    static final Rgb ORANGE = new Rgb(255, 128, 0);

    static Rgb at(FloatWindow in, int dx, int dy) {
        return new Rgb(in.at(dx, dy, 0), in.at(dx, dy, 1), in.at(dx, dy, 2));
    }

    Rgb plus(Rgb other) {
        return new Rgb(r + other.r, g() + other.g(), this.b + other.b);
    }

    Rgb times(float factor) {
        return factor == 1 ? this : new Rgb(r * factor, g * factor, b * factor);
    }

    float luma() {
        return 0.25f * r + 0.5f * g + 0.25f * b;
    }

    boolean isBright() {
        return luma() > 100;
    }
}

record Rgba(int r, long g, short b, float alpha) {}

/** Records in every place that takes one. */
@Filter(types = {U8, F32})
final class WholePixels {
    private record Found(boolean any, int dx) {}

    @Kernel
    static Rgb apply(@Radius(1) FloatWindow in, @X int x) {
        Rgb sum = Rgb.ORANGE.times(0.125f);
        for (int dy = -1; dy <= 1; dy++, sum = sum.times(0.5f)) {
            for (int dx = -1; dx <= 1 && !(x % 7 == 0 && Rgb.at(in, dx, dy).isBright()); dx++) {
                sum = sum.plus(Rgb.at(in, dx, dy));
            }
        }
        var found = brightIn(in, x % 3 - 1);
        if (x % 5 == 0) {
            return found.any() ? Rgb.at(in, found.dx(), 0) : Rgb.ORANGE;
        }
        Rgb turned;
        turned = sum = new Rgb(sum.g(), sum.b(), sum.r());
        return switch (x % 4) {
            case 0 -> turned;
            case 1 -> {
                float[] parts = {1, 2, 3};
                int i = 0;
                fill(parts, Rgb.at(in, 1, 1));
                yield new Rgb(parts[i++], parts[i++] + i, distance(sum, sum = Rgb.at(in, 0, 0)) + sum.r());
            }
            default -> sorted(sorted(turned).times(0.75f));
        };
    }

    static Found brightIn(FloatWindow in, int dy) {
        for (int dx = -1; dx <= 1; dx++) {
            Rgb sum = Rgb.at(in, dx, dy);
            if (sum.isBright()) {
                return new Found(true, dx);
            }
        }
        return new Found(false, 0);
    }

    static void fill(float[] parts, Rgb from) {
        parts[1] += from.b();
    }

    static float distance(Rgb a, Rgb b) {
        return Math.abs(a.luma() - b.luma());
    }

    static Rgb sorted(Rgb sum) {
        float[] parts = {sum.r(), sum.g()};
        if (parts[0] > parts[1]) {
            sum = new Rgb(sum.g(), sum.r(), sum.b());
        }
        return sum;
    }
}

/** Each kernel tells itself by its first channel. */
@Filter(types = {U8, F32})
final class EachResult {
    @Kernel
    static int one(@Radius(0) IntWindow in) {
        return 1;
    }

    @Kernel
    static float one(@Radius(0) FloatWindow in) {
        return 2;
    }

    @Kernel
    static Rgb three(@Radius(0) FloatWindow in) {
        return new Rgb(3, in.at(0, 0, 2), in.at(0, 0, 1));
    }

    @Kernel
    static Rgba four(@Radius(0) IntWindow in) {
        return new Rgba(4, in.at(0, 0, 0), (short) -1, in.at(0, 0, 3) / 2f);
    }
}

@Filter(types = U8)
final class HalfAlpha {
    @Kernel
    static Rgba apply(@Radius(1) IntWindow in) {
        return new Rgba(in.at(1, 0, 0), in.at(0, 1, 1), (short) in.at(0, 0, 2), in.at(0, 0, 3) / 2f);
    }
}

@Filter(types = {U8, F32}, layouts = C1)
@Output(layout = C3)
final class FalseColour {
    @Kernel
    static Rgb apply(@Radius(2) FloatWindow in) {
        return new Rgb(in.at(0, 0), in.max(), in.variance());
    }
}

/** A kernel of one number may use records too. */
@Filter(types = U8, layouts = {C3, AC4})
final class RecordsWithin {
    @Kernel
    static float apply(@Radius(1) FloatWindow in, @Channel int c) {
        return in.at(0, 0) - (c == 1 ? Rgb.at(in, 1, -1).luma() : Rgb.at(in, 0, 1).plus(Rgb.ORANGE).g() / 4);
    }
}

/** What the inlining of helpers could get wrong. */
@Filter(types = U8, layouts = C1)
final class AwkwardRecords {
    record Nothing() {}

    record Span(int low, int high) {
        static final Span UNIT = new Span(0, 1);

        Span widened(int low) {
            low = Math.min(low, this.low);
            return new Span(low, high + span(low).high);
        }

        static Span span(int n) {
            search:
            for (int i = 0; ; i++) {
                int[] seen = new int[2];
                while (seen[i & 1]++ < 2) {
                    if (i * i > n) {
                        return new Span(i, seen[0]);
                    } else if (i == 3) {
                        continue search;
                    }
                }
            }
        }
    }

    @Kernel
    static int apply(@Radius(1) IntWindow in, @X int x) {
        int i = in.at(0, 0);
        int[] seen = {i};
        final Span own = Span.span(i).widened(i = i / 2);
        Span again = (again = own).widened(i);
        Nothing nothing = x > 3 ? new Nothing() : new Nothing();
        switch (x & 3) {
            case 0:
                Span shared = again;
                i += shared.low;
            case 1:
                shared = Span.span(i++);
                i += shared.high() + take(nothing, i++, shared = Span.span(i), shared);
                break;
            default:
                Span.span(seen[0]++);
        }
        for (Span s = Span.UNIT; s.high() < own.high() + 3; s = new Span(s.high, s.low + s.high)) {
            i += s.low();
        }
        while (Span.UNIT.high() == 1) {
            if (i++ > 9) {
                break;
            }
        }
        return (i + seen[0] + again.high) & 255;
    }

    static int take(Nothing nothing, int n, Span first, Span second) {
        return n + 2 * first.low + 3 * second.high;
    }
}
