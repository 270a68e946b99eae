package filtersmith.processor.internal.ir;

/** The identity of a loop, switch or labelled block. It survives rewriting, so jumps and analyses refer to it. */
public final class Target {
    private final String name;

    public Target(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }
}
