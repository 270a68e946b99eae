package filtersmith.processor.fuzz;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Image;
import filtersmith.Mask;
import filtersmith.Measured;
import filtersmith.MeasuringFilter;
import filtersmith.PixelType;
import filtersmith.Sum;
import filtersmith.spi.AccumulatorDefinition;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelMethod;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A measuring filter whose method, as javac compiled it, is held to what the processor has promised the back ends about
 * each {@code add}. Only the reference back end calls that method.
 */
final class AuditedFilter extends MeasuringFilter<List<Measured<Image>>> {
    private static final long serialVersionUID = 1;

    /** Takes a filter of one variant. */
    AuditedFilter(MeasuringFilter<?> filter) {
        super(
                audited(filter.definition()),
                masksOf(filter),
                Backstage.binding(filter).given().toArray());
    }

    private AuditedFilter(AuditedFilter original, Border border) {
        super(original, border);
    }

    private static Mask[] masksOf(MeasuringFilter<?> filter) {
        List<InputDefinition> inputs = filter.definition().inputs();
        return IntStream.range(0, inputs.size())
                .filter(i -> inputs.get(i).kind() != InputDefinition.Kind.SAMPLER
                        && inputs.get(i).fixedMask() == null)
                .mapToObj(Backstage.binding(filter).masks()::get)
                .toArray(Mask[]::new);
    }

    private static FilterDefinition audited(FilterDefinition filter) {
        return new FilterDefinition(
                filter.name(),
                filter.cudaSource(),
                filter.types(),
                filter.layouts(),
                filter.inputs(),
                filter.output(),
                filter.values(),
                List.of(audited(filter.kernels().get(0))),
                filter.sizing());
    }

    private static KernelDefinition audited(KernelDefinition kernel) {
        KernelMethod method = (inputs, values, x, y, channel) -> {
            Object[] watched = inputs.clone();
            int next = kernel.samples().size();
            for (AccumulatorDefinition promise : kernel.accumulators()) {
                watched[next] = watched(inputs[next], promise, kernel.types().get(0));
                next++;
            }
            return kernel.method().call(watched, values, x, y, channel);
        };
        return new KernelDefinition(
                kernel.types(),
                kernel.layouts(),
                kernel.samples(),
                kernel.result(),
                kernel.channels(),
                kernel.reductions(),
                kernel.traits(),
                kernel.entry(),
                kernel.rowLoop(),
                method,
                kernel.accumulators());
    }

    /** Returns what stands for an accumulator during one sample. */
    private static Object watched(Object accumulator, AccumulatorDefinition promise, PixelType type) {
        int[] adds = {0};
        return Proxy.newProxyInstance(
                Sum.class.getClassLoader(), accumulator.getClass().getInterfaces(), (self, add, arguments) -> {
                    require(++adds[0] <= promise.mostAdds(), promise, "more adds");
                    if (promise.operation() != AccumulatorDefinition.Operation.COUNT) {
                        Number value = (Number) arguments[arguments.length - 1];
                        require(fits(value, promise, type), promise, value);
                    }
                    try {
                        return add.invoke(accumulator, arguments);
                    } catch (InvocationTargetException fault) {
                        throw Objects.requireNonNull(fault.getCause());
                    }
                });
    }

    private static boolean fits(Number value, AccumulatorDefinition promise, PixelType type) {
        return switch (promise.kind()) {
            case INT -> value instanceof Integer && holds(promise.range(type), value);
            case LONG -> (value instanceof Integer || value instanceof Long) && holds(promise.range(type), value);
            case FLOAT -> value instanceof Float;
            case DOUBLE -> true;
        };
    }

    private static boolean holds(AccumulatorDefinition.Range range, Number value) {
        return range.least() <= value.longValue() && value.longValue() <= range.greatest();
    }

    private static void require(boolean isKept, AccumulatorDefinition promise, Object found) {
        if (!isKept) {
            throw new AssertionError(promise + " got " + found);
        }
    }

    @Override
    protected List<Measured<Image>> result(List<Measured<Image>> parts) {
        return parts;
    }

    @Override
    public AuditedFilter withBorder(Border border) {
        return new AuditedFilter(this, border);
    }

    @Override
    protected AuditedFilter recreate(Mask[] masks, Object[] values) {
        throw new UnsupportedOperationException("It is never serialized.");
    }
}
