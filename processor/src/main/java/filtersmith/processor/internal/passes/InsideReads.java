package filtersmith.processor.internal.passes;

import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Walk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Proves that reads stay inside their windows and arrays, and adds inside their bins, which NVRTC sees only if it unrolls the loops around them. */
public final class InsideReads {
    private static final int LONGEST_PROVEN = 1 << 24;

    /** The counters that rise one by one from a shape's bound, and stop at another. */
    private final Map<Expr, List<Expr>> bounds = new HashMap<>();

    private final Ranges ranges;
    private final List<ProvenBins> bins;

    /** Takes the inputs that have one pixel type in every variant. */
    InsideReads(KernelProgram program, Map<KernelInput, PixelType> pixels) {
        // A 16-bit index is left to NVRTC, which knows whether an array value is that long.
        Map<KernelInput, PixelType> bytes = new HashMap<>(pixels);
        bytes.values().removeIf(type -> type != PixelType.U8);
        ranges = new Ranges(program, bytes);
        bins = program.accumulators().stream()
                .filter(Accumulator::isBinned)
                .map(accumulator -> new ProvenBins(program, accumulator, new Ranges(program, pixels)))
                .toList();
        statement(program.main().body());
        program.helpers().forEach(helper -> statement(helper.body()));
    }

    /** Takes the operands of {@code at} or {@code isOn}. */
    public boolean contains(KernelInput input, List<Expr> operands) {
        List<Expr> offset = operands.subList(0, 2);
        KernelInput.Radius radius = input.radius();
        if (radius != null) {
            return ranges.of(offset.get(0)).isWithin(-radius.x(), radius.x())
                    && ranges.of(offset.get(1)).isWithin(-radius.y(), radius.y());
        }
        return offset.stream().anyMatch(bounds::containsKey)
                && isInside(offset.get(0), input, "Dx")
                && isInside(offset.get(1), input, "Dy");
    }

    /** Returns whether the bin that is added to is sure to exist. */
    public boolean hasBin(Expr.Add add) {
        return bins.stream().anyMatch(proven -> proven.contains(add));
    }

    /** Returns the length from which on an array holds an index, or 0 if the index is not bounded. */
    public int lengthFor(Expr index) {
        Range range = ranges.of(index);
        return range.isWithin(0, LONGEST_PROVEN - 1) ? (int) range.most() + 1 : 0;
    }

    private boolean isInside(Expr offset, KernelInput input, String axis) {
        List<Expr> range =
                List.of(new Expr.Shape(input, "min" + axis, List.of()), new Expr.Shape(input, "max" + axis, List.of()));
        return offset.equals(Expr.Literal.of(0)) || range.equals(bounds.get(offset));
    }

    private Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Loop loop
                && loop.testsFirst()
                && loop.start().statements().size() == 1
                && loop.start().statements().get(0) instanceof Stmt.Declare start
                && loop.condition() instanceof Expr.Binary test
                && (test.op() == Op.LESS_OR_EQUAL || test.op() == Op.LESS)
                && test.left().equals(new Expr.Read(start.variable()))
                && loop.updates().statements().size() == 1
                && ((Stmt.Evaluate) loop.updates().statements().get(0)).expr() instanceof Expr.Increment step
                && step.op() == Op.ADD
                && step.target().equals(test.left())
                && !Walk.written(loop.body()).contains(start.variable())) {
            bounds.put(test.left(), List.of(start.value(), test.right()));
        }
        return statement.map(expr -> expr, this::statement);
    }
}
