package filtersmith.benchmarks.gpu;

import filtersmith.Layout;
import filtersmith.PixelType;

record Variant(PixelType type, Layout layout) {
    int pixelBytes() {
        return type.bytes() * layout.channels();
    }

    boolean isInteger() {
        return type != PixelType.F32 && type != PixelType.F64;
    }

    /** Returns NPP's spelling, such as {@code 8u_C3}. */
    @Override
    public String toString() {
        return type.label() + "_" + layout;
    }
}
