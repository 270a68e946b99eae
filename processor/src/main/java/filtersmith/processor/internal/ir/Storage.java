package filtersmith.processor.internal.ir;

/** A variable, an array or a resampling. Two are equal only if they are the same declaration. */
public abstract sealed class Storage permits Variable, Array, ResamplingValue {
    private final String name;
    private final Type type;

    Storage(String name, Type type) {
        this.name = name;
        this.type = type;
    }

    public final String name() {
        return name;
    }

    /** Returns the type of the variable, or of the array's elements. */
    public final Type type() {
        return type;
    }
}
