package filtersmith.processor.internal.write;

import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Target;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.passes.Lockstep;
import filtersmith.processor.internal.passes.Lowered;
import filtersmith.processor.internal.passes.Unrolling;
import filtersmith.processor.internal.passes.Variation;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Prints the body of a kernel's lockstep form. A variable that varies becomes an array, and a statement that varies gets
 * loops over the pixels or channels around it.
 */
final class CudaLockstep extends CudaStatements {
    /** The names of the template's parameters, and of the counters that run up to them. */
    record Axes(String pixels, String channels, String pixel, String channel) {
        static Axes in(Names names) {
            return new Axes(names.fresh("PIXELS"), names.fresh("CHANNELS"), names.fresh("p"), names.fresh("c"));
        }

        String sizes(Variation variation) {
            return subscripts(variation, pixels, channels);
        }

        String indexes(Variation variation) {
            return subscripts(variation, pixel, channel);
        }

        private static String subscripts(Variation variation, String first, String second) {
            return (variation.byPixel() ? "[" + first + "]" : "") + (variation.byChannel() ? "[" + second + "]" : "");
        }

        String loops(Variation variation) {
            return (variation.byPixel() ? "FS_EACH(" + pixel + ", " + pixels + ") " : "")
                    + (variation.byChannel() ? "FS_EACH(" + channel + ", " + channels + ") " : "");
        }
    }

    private final Names names;
    private final Lockstep kernel;
    private final Axes axes;
    private final Set<Target> outerLoops = new HashSet<>();

    /** What the loops around the current statement have settled. */
    private Variation settled = Variation.NONE;

    CudaLockstep(Names names, Lowered lowered, Axes axes) {
        super(
                names,
                lowered.lockstep().program(),
                lowered.divisors(),
                lowered.lockstep().insideReads(),
                lowered.lockstep().loops().unrolled());
        this.names = names;
        this.kernel = lowered.lockstep();
        this.axes = axes;
        for (Stmt statement : Walk.statements(kernel.program().main().body())) {
            if (statement instanceof Stmt.Loop loop && Walk.hasLoop(loop.body())) {
                outerLoops.add(loop.target());
            }
        }
    }

    @Override
    String listed(Stmt statement) {
        Variation outer = settled;
        Variation repeats = kernel.variations().of(statement).without(outer);
        boolean isScratch = statement instanceof Stmt.DeclareArray declare
                && kernel.loops().scratch().contains(declare.array());
        if (repeats.equals(Variation.NONE) && !isScratch) {
            return super.listed(statement);
        }
        settled = outer.or(repeats);
        String text;
        if (statement instanceof Stmt.Declare declare) {
            String value = value(declare.value());
            text = CudaLiterals.type(declare.variable().type()) + " " + spread(declare.variable(), repeats) + "; "
                    + axes.loops(repeats) + names.of(declare.variable()) + " = " + value + ";";
        } else if (statement instanceof Stmt.DeclareArray declare) {
            text = array(declare, repeats, isScratch);
        } else if (statement instanceof Stmt.Evaluate) {
            text = axes.loops(repeats) + statement(statement);
        } else {
            text = axes.loops(repeats) + Text.braced(super.listed(statement));
        }
        settled = outer;
        return CudaWriter.origin(statement.line()) + text;
    }

    private String array(Stmt.DeclareArray declare, Variation copies, boolean isScratch) {
        Array.Local array = declare.array();
        String type = CudaLiterals.type(array.type());
        String text = (isScratch ? "FS_SCRATCH fs::Scratch<" + type + "> " : type + " ") + spread(array, copies) + "["
                + array.length() + "]; " + axes.loops(copies);
        if (declare.elements().isEmpty()) {
            String i = names.fresh("i");
            return text
                    + (isScratch
                            ? "for (int " + i + " = 0; " + i + " < " + array.length() + "; " + i + "++) "
                            : "FS_EACH(" + i + ", " + array.length() + ") ")
                    + names.of(array) + "[" + i + "]" + afterElement(array) + " = 0;";
        }
        return text
                + IntStream.range(0, array.length())
                        .mapToObj(i -> names.of(array) + "[" + i + "]" + afterElement(array) + " = "
                                + value(declare.elements().get(i)) + ";")
                        .collect(Collectors.joining(" ", "{ ", " }"));
    }

    @Override
    boolean isLockstep() {
        return true;
    }

    @Override
    String afterElement(Array array) {
        return kernel.loops().scratch().contains(array) ? ".own()" : "";
    }

    /** Declares a copy for each sample, and makes later uses name the current one. */
    private String spread(Storage storage, Variation copies) {
        String name = names.fresh(storage.name());
        names.replace(storage, name + axes.indexes(copies));
        return name + axes.sizes(copies);
    }

    /** An inlined helper's array may have the name of one that it is given. */
    @Override
    String declaration(Stmt.DeclareArray declare) {
        names.replace(declare.array(), names.fresh(declare.array().name()));
        return super.declaration(declare);
    }

    /** The next condition may vary in other ways. */
    @Override
    boolean chains(Stmt.If next) {
        return kernel.variations().of(next).without(settled).equals(Variation.NONE);
    }

    @Override
    String pragma(Target loop) {
        String forFew = super.pragma(loop);
        Unrolling rolled = kernel.loops().rolled().get(loop);
        String forMany = rolled != Unrolling.ALWAYS && outerLoops.contains(loop) ? "FS_NO_UNROLL " : pragma(rolled);
        return forFew.equals(forMany) ? forFew : "FS_FEW_OR_MANY(" + forFew.strip() + ", " + forMany.strip() + ") ";
    }
}
