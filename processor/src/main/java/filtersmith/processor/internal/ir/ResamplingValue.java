package filtersmith.processor.internal.ir;

/** A kernel's {@code Resampling} parameter. Only a reduction reads it, so it has no type in the program. */
public final class ResamplingValue extends Storage {
    public ResamplingValue(String name) {
        super(name, Type.VOID);
    }
}
