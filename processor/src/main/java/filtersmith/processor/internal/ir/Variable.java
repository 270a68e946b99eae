package filtersmith.processor.internal.ir;

/** A primitive local variable or parameter. */
public final class Variable extends Storage {
    private final boolean invented;

    private Variable(String name, Type type, boolean invented) {
        super(name, type);
        this.invented = invented;
    }

    /** Returns a variable of the author's. Java ensures that no other of this name is in scope with it. */
    public static Variable declared(String name, Type type) {
        return new Variable(name, type, false);
    }

    /** Returns a variable of the processor's, whose name is only a suggestion. */
    public static Variable invented(String name, Type type) {
        return new Variable(name, type, true);
    }

    public boolean isInvented() {
        return invented;
    }
}
