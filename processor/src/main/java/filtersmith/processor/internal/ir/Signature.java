package filtersmith.processor.internal.ir;

import java.util.List;

/** The identity of a function. Its parameters are variables and local arrays. */
public final class Signature {
    private final String name;
    private final Type result;
    private final int resultCount;
    private final List<Storage> parameters;
    private final boolean adds;

    public Signature(String name, Type result, List<Storage> parameters) {
        this(name, result, 1, parameters, false);
    }

    public Signature(String name, Type result, int resultCount, List<Storage> parameters, boolean adds) {
        this.name = name;
        this.result = result;
        this.resultCount = resultCount;
        this.parameters = List.copyOf(parameters);
        this.adds = adds;
    }

    public String name() {
        return name;
    }

    public Type result() {
        return result;
    }

    /** Returns 1, or the channels of the {@link Expr.Pixel} that a kernel returns. */
    public int resultCount() {
        return resultCount;
    }

    public List<Storage> parameters() {
        return parameters;
    }

    /** Returns whether a call may add to an accumulator, and so must run exactly as often as the author wrote. */
    boolean adds() {
        return adds;
    }
}
