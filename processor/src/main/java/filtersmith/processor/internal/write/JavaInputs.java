package filtersmith.processor.internal.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import java.util.List;

/** Prints one function's reads of windows, samplers, reductions and array values, in terms of a row. */
final class JavaInputs {
    private final RowSetup setup;
    private final KernelProgram program;
    private final boolean isHelper;

    JavaInputs(RowSetup setup, KernelProgram program, boolean isHelper) {
        this.setup = setup;
        this.program = program;
        this.isHelper = isHelper;
    }

    String array(Array.Value array) {
        String call = "value(" + program.values().indexOf(array) + ")";
        return use(setup.fetchObject(setup.names.of(array), Api.typeOf(array), call));
    }

    String reduction(Expr.Reduce reduction) {
        String call = "reduction(" + program.reductions().indexOf(reduction) + ")";
        TypeName type = ArrayTypeName.of(Api.typeOf(reduction.type()));
        return atPixel(setup.fetchObject(setup.names.of(reduction, reduction.name()), type, call));
    }

    String sample(Expr.Sample sample, String arguments) {
        KernelInput input = sample.input();
        if (input.isSampler()) {
            return sampler(input) + ".at(" + arguments + ")";
        }
        List<Expr> operands = sample.operands();
        boolean readsOwnChannel = operands.size() == 2 || isOwnChannel(operands.get(2));
        List<Expr> place = readsOwnChannel ? operands.subList(0, 2) : operands;
        if (place.stream().allMatch(Expr.Literal.class::isInstance)) {
            return tap(
                    input,
                    place.stream()
                            .map(each -> ((Expr.Literal) each).value().toString())
                            .toList());
        }
        String reader = setup.fetch(
                setup.names.of(input, input.name()),
                Api.ROW.nestedClass("Reader"),
                CodeBlock.of("$L.reader($L)", setup.row, input.index()));
        return use(reader) + "." + input.sample() + "At(" + setup.pixel + ", " + arguments
                + (operands.size() == 2 ? ", " + use(channel()) : "") + ")";
    }

    String shape(Expr.Shape shape, String arguments) {
        KernelInput input = shape.input();
        if (input.isSampler()) {
            return sampler(input) + "." + shape.method() + "()";
        }
        String mask =
                setup.fetch(derived(input, "Mask"), Api.MASK, CodeBlock.of("$L.mask($L)", setup.row, input.index()));
        if (shape.method().equals("isOn")) {
            return use(mask) + ".isOn(" + arguments + ")";
        }
        String formula = switch (shape.method()) {
            case "minDx" -> "-$1L.anchorX()";
            case "maxDx" -> "$1L.width() - 1 - $1L.anchorX()";
            case "minDy" -> "-$1L.anchorY()";
            case "maxDy" -> "$1L.height() - 1 - $1L.anchorY()";
            default -> "$1L.count()";
        };
        return use(setup.fetch(
                derived(input, Names.capitalized(shape.method())), TypeName.INT, CodeBlock.of(formula, mask)));
    }

    /** The place is dx, dy and perhaps a channel. */
    private String tap(KernelInput input, List<String> place) {
        String channel = place.size() == 3 ? place.get(2) : channel();
        String call = "tap(" + input.index() + ", " + place.get(0) + ", " + place.get(1) + ", " + channel + ")";
        String name = derived(input, "_" + String.join("_", place).replace('-', 'm'));
        return atPixel(setup.fetchObject(name, ArrayTypeName.of(Api.typeOf(input.sample())), call));
    }

    private String sampler(KernelInput input) {
        String call = "sampler(" + input.index() + ")";
        return use(setup.fetchObject(setup.names.of(input, input.name()), Api.typeOf(input), call));
    }

    String channel() {
        String name = setup.names.of(KernelProgram.Position.CHANNEL, "channel");
        return setup.fetch(name, TypeName.INT, CodeBlock.of("$L.channel()", setup.row));
    }

    private boolean isOwnChannel(Expr expr) {
        Variable channel = program.positions().get(KernelProgram.Position.CHANNEL);
        return expr instanceof Expr.Read read
                && read.variable().equals(channel)
                && !Walk.written(program.main().body()).contains(read.variable());
    }

    private String derived(KernelInput input, String suffix) {
        return setup.names.of(List.of(input, suffix), input.name() + suffix);
    }

    private String atPixel(String array) {
        return use(array) + "[" + setup.pixel + "]";
    }

    private String use(String name) {
        if (isHelper) {
            setup.shareWithHelpers(name);
        }
        return name;
    }
}
