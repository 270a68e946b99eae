package filtersmith.processor.internal.cpu;

import filtersmith.processor.internal.ir.Accumulator;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.passes.WindowLoops;
import filtersmith.spi.StoredRow;
import filtersmith.spi.Subtotal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The methods of one kernel's row loop. */
public final class RowCode {
    /** How a method's body sees the pixel {@code i}. */
    public enum Pixel {
        NONE,
        /** The body runs for each in turn. */
        LOOP,
        PARAMETER
    }

    /** Only one whose body runs for each pixel has anything before and after that. */
    public record Method(String name, Pixel pixel, Type result, Block before, Block body, Block after) {}

    public record Parameter(Type type, boolean isRow, String name) {}

    /** A loop over the row, whose body is these lines of Java. */
    public record Pass(List<Parameter> parameters, List<String> lines) {}

    /**
     * What the filter's variants say about a kernel.
     *
     * @param channelCounts the numbers of channels that it may have to compute
     * @param grayInputs those that always have one channel
     * @param hasOwnChannel whether every input has each of the output's channels
     */
    public record Variants(Set<Integer> channelCounts, Set<KernelInput> grayInputs, boolean hasOwnChannel) {}

    /** The expressions in the largest kernel that is copied for each channel. */
    private static final int LARGEST_TO_COPY = 4000;

    private final Function<Array, String> arrayNames;
    private final List<Accumulator> accumulators;
    private final Map<String, Class<?>> lent = new LinkedHashMap<>();
    private final RowSlots slots = new RowSlots();
    private final List<Method> methods = new ArrayList<>();
    private final Map<Pass, String> passes = new LinkedHashMap<>();
    private final SortedMap<Integer, String> entries = new TreeMap<>();
    private final Set<KernelInput> linesRead = new LinkedHashSet<>();
    private final Set<KernelInput> cellsRead = new LinkedHashSet<>();
    private final Set<Type> columnTypes = EnumSet.noneOf(Type.class);
    private boolean loopsInPixels;

    private RowCode(List<Accumulator> accumulators, Function<Array, String> arrayNames) {
        this.accumulators = accumulators;
        this.arrayNames = arrayNames;
    }

    /** Returns nothing for a kernel whose helpers are too many to inline. */
    public static Optional<RowCode> of(KernelProgram program, Variants variants, Function<Array, String> arrayNames) {
        RowCode code = new RowCode(program.accumulators(), arrayNames);
        try {
            code.compile(program, variants);
            return Optional.of(code);
        } catch (FlatCode.TooLarge e) {
            return Optional.empty();
        }
    }

    private void compile(KernelProgram program, Variants variants) {
        KernelProgram unrolled = WindowLoops.unroll(program);
        Supplier<FlatCode> flat = () -> new FlatCode(unrolled, program.reductions(), variants.grayInputs());
        // A measuring kernel counts as giving an int, which it never stores.
        Type type = program.measures()
                ? Type.INT
                : program.main().signature().result().promoted();
        List<Variable> returned = results(type, program.channels());
        Block body = ArraysAsVariables.apply(flat.get().kernel(returned));
        boolean copies = returned.size() == 1
                && ChannelCopies.shareWork(body)
                && Walk.expressions(body).size() <= LARGEST_TO_COPY;
        for (int channels : copies ? new TreeSet<>(variants.channelCounts()) : Set.of(returned.size())) {
            boolean isCopied = channels != returned.size();
            List<Variable> results = isCopied ? results(type, channels) : returned;
            Block all = flat.get().simplified(isCopied ? ChannelCopies.of(body, returned.get(0), results) : body);
            Block rows = Distribution.of(this, all, results, variants.hasOwnChannel());
            entries.put(channels, add("channels", Pixel.NONE, Type.VOID, Outlining.apply(this, rows, false)));
        }
    }

    private static List<Variable> results(Type type, int count) {
        return Stream.generate(() -> Variable.invented("result", type))
                .limit(count)
                .toList();
    }

    public List<Method> methods() {
        return methods;
    }

    /** Returns the passes, with their names. */
    public Map<Pass, String> passes() {
        return passes;
    }

    /** Returns the method to call for each number of channels that can be computed at once. */
    public SortedMap<Integer, String> entries() {
        return entries;
    }

    /** Returns the windows that are read where they lie, and not through taps. */
    public Set<KernelInput> linesRead() {
        return linesRead;
    }

    /** Returns the windows whose masks are read as arrays. */
    public Set<KernelInput> cellsRead() {
        return cellsRead;
    }

    /** Returns whether some loop of the kernel runs for one pixel at a time. */
    public boolean loopsInPixels() {
        return loopsInPixels;
    }

    public RowSlots slots() {
        return slots;
    }

    /** Returns the types in which passes read each pixel's {@code @X}. */
    public Set<Type> columnTypes() {
        return columnTypes;
    }

    /** Returns the name of such a row. */
    public String columns(Type type) {
        columnTypes.add(type);
        return type + "Columns";
    }

    /** Returns the fields that hold, for one pixel loop at a time, what the row lends it. */
    public Map<String, Class<?>> lent() {
        return lent;
    }

    /** Returns the name of such a field, by its index in one loop. */
    String subtotal(int index) {
        lent.put("subtotal" + index, Subtotal.class);
        return "subtotal" + index;
    }

    String storedRow(int index) {
        lent.put("stored" + index, StoredRow.class);
        return "stored" + index;
    }

    Accumulator accumulatorOf(Expr.Library add) {
        return accumulators.get(Snippets.accumulatorOf(add));
    }

    String nameOf(Array array) {
        return arrayNames.apply(array);
    }

    String cellRead(KernelInput input) {
        cellsRead.add(input);
        return Snippets.cellRead(input);
    }

    String lines(KernelInput input) {
        linesRead.add(input);
        return Snippets.lines(input);
    }

    String windowRead(KernelInput input, boolean isInside) {
        linesRead.add(input);
        return Snippets.windowRead(input, isInside);
    }

    String pass(Pass pass) {
        return passes.computeIfAbsent(pass, unused -> "pass" + passes.size());
    }

    String pixelLoop(Block before, Block body, Block after) {
        loopsInPixels |= Flow.hasLoop(body);
        Block outlined = Outlining.apply(this, body, true);
        return add(new Method("pixels" + methods.size(), Pixel.LOOP, Type.VOID, before, outlined, after));
    }

    String part(Block body, boolean hasPixel, Type result) {
        return add("part", hasPixel ? Pixel.PARAMETER : Pixel.NONE, result, body);
    }

    private String add(String stem, Pixel pixel, Type result, Block body) {
        return add(new Method(stem + methods.size(), pixel, result, Flow.NOTHING, body, Flow.NOTHING));
    }

    private String add(Method method) {
        methods.add(method);
        return method.name();
    }

    /** Returns the variables that several methods use, and all local arrays. No declaration is ever live twice. */
    public Set<Storage> fields() {
        Set<Storage> seen = new HashSet<>();
        return methods.stream()
                .map(method -> new Block(List.of(method.before(), method.body(), method.after())))
                .flatMap(whole -> Flow.mentioned(whole).stream())
                .filter(storage ->
                        storage instanceof Array.Local || (storage instanceof Variable && !seen.add(storage)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
