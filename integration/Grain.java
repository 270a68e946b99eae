import filtersmith.*;

/** An enlarged picture is smoother than a sensor's, and would be too easy to compress. */
@Filter
final class Grain {
    @Kernel
    static int apply(@Radius(0) IntWindow in, @X int x, @Y int y, int most) {
        int mixed = (x * 0x9E3779B1 ^ y * 0x85EBCA6B) * 0x2C1B3C6D;
        return in.at(0, 0) + ((mixed ^ mixed >>> 15) * 0x297A2D39 >>> 16) % most;
    }
}
