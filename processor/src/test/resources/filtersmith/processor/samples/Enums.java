package samples;

import static filtersmith.Layout.*;
import static filtersmith.PixelType.*;

import filtersmith.*;

/** Enums everywhere, and records as values. */
final class Enums {
    enum Mode {
        ADD,
        SUBTRACT,
        KEEP;

        static final Mode USUAL = KEEP;

        int sign() {
            return switch (this) {
                case ADD -> 1;
                case SUBTRACT -> -1;
                case KEEP -> 0;
            };
        }

        Mode opposite() {
            return this == ADD ? SUBTRACT : this != SUBTRACT ? this : ADD;
        }
    }

    record Levels(int low, float gain, boolean isOn) {
        Levels {
            if (low < 0) {
                throw new IllegalArgumentException("low is negative");
            }
        }

        float of(int sample) {
            return isOn ? (sample - low) * gain : sample;
        }
    }

    static Mode modeOf(int n) {
        if (n % 3 == 0) {
            return Mode.USUAL;
        }
        return n % 3 == 1 ? Mode.ADD : Mode.SUBTRACT;
    }

    @Filter(types = U8, layouts = C3)
    static final class EnumsWithin {
        @Kernel
        static int apply(@Radius(1) IntWindow in) {
            Mode mode = modeOf(in.at(0, 0));
            var other = switch (modeOf(in.at(1, 0))) {
                case ADD, KEEP -> mode.opposite();
                default -> Mode.KEEP;
            };
            int sum = 100;
            switch (other) {
                case ADD:
                    sum += 7;
                case KEEP:
                    sum += 11;
                    break;
                case SUBTRACT:
                    mode = other;
            }
            Border.Mode foreign = sum > 111 ? Border.Mode.WRAP : Border.Mode.CONSTANT;
            sum += mode == (mode = mode.opposite()) ? 40 : foreign.ordinal();
            return sum + 20 * mode.sign() + other.ordinal() + (other == modeOf(in.at(0, 1)) ? 3 : 0);
        }
    }

    @Filter(types = U8, layouts = C1)
    static final class Chosen {
        @Kernel
        static float apply(@Radius(1) IntWindow in, Mode mode, Levels levels, int offset) {
            if (in.at(0, 0) > 200) {
                mode = mode.opposite();
            }
            return levels.of(in.percentile(levels.low())) + mode.sign() * offset;
        }

        @Factory
        static ChosenFilter of(int mode, int low) {
            return ChosenFilter.create(Mode.values()[mode], new Levels(low, 2, true), 5);
        }
    }
}
