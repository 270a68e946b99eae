package filtersmith.filters;

import filtersmith.FloatWindow;
import filtersmith.KernelLibrary;
import filtersmith.library.Colours.Rgb;

/** The results of the colour kernels, as they are stored. */
@KernelLibrary
final class WholePixels {
    private WholePixels() {}

    record Three(float first, float second, float third) {
        static Three of(Rgb colour) {
            return new Three(colour.red(), colour.green(), colour.blue());
        }

        Four withFourthOf(FloatWindow in) {
            return new Four(first, second, third, in.at(0, 0, 3));
        }
    }

    record Four(float first, float second, float third, float fourth) {}
}
