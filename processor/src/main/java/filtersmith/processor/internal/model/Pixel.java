package filtersmith.processor.internal.model;

import filtersmith.processor.internal.ir.Type;

/** The runtime's pixel types, which the processor knows by name. */
public enum Pixel {
    U8("8u", Type.INT),
    U16("16u", Type.INT),
    S16("16s", Type.INT),
    F32("32f", Type.FLOAT),
    F64("64f", Type.DOUBLE);

    private final String label;
    private final Type narrowestSample;

    Pixel(String label, Type narrowestSample) {
        this.label = label;
        this.narrowestSample = narrowestSample;
    }

    public String label() {
        return label;
    }

    /** Returns the first of int, float and double that holds every value exactly. */
    public Type narrowestSample() {
        return narrowestSample;
    }

    public boolean fits(Type sample) {
        return narrowestSample.widensTo(sample);
    }
}
