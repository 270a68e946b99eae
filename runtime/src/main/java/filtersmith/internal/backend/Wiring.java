package filtersmith.internal.backend;

import filtersmith.internal.graph.Footprint;
import filtersmith.internal.graph.KernelNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Kernels by their kinds, and which reads which: a graph or one group of it, without numbers or sizes.
 *
 * <p>Its <em>values</em> are numbered: first the stored images that it reads, in the order of first use, and then the
 * steps' results. Steps that read an image in the same way share an input, but a lone step has one for each parameter.
 *
 * @param <K> all about a step that shapes a back end's code
 */
public final class Wiring<K> {
    /** How the pixels that a step reads lie to those that it computes. */
    public enum Access {
        /** Around the same place. A point is a window of one cell. */
        WINDOW,
        HALVED,
        SAMPLER
    }

    private final List<K> kinds;
    private final int inputs;
    /** By step and parameter. */
    private final int[][] sources;

    private final Way[][] ways;
    private final boolean[] stored;
    private final int hash;

    private volatile @Nullable List<List<Integer>> readers;
    private volatile int @Nullable [] grids;

    /** An access, and whether the reader sees only the image's region. */
    private enum Way {
        WINDOW(Access.WINDOW),
        HALVED(Access.HALVED),
        SAMPLER(Access.SAMPLER),
        WINDOW_OF_REGION(Access.WINDOW),
        HALVED_REGION(Access.HALVED),
        SAMPLER_OF_REGION(Access.SAMPLER);

        private final Access access;

        Way(Access access) {
            this.access = access;
        }

        static Way of(KernelNode node, int input) {
            Footprint footprint = node.binding().footprint(input);
            boolean region = node.seesOnlyRegion(input);
            if (footprint instanceof Footprint.Around) {
                return region ? WINDOW_OF_REGION : WINDOW;
            } else if (footprint instanceof Footprint.Halved) {
                return region ? HALVED_REGION : HALVED;
            }
            return region ? SAMPLER_OF_REGION : SAMPLER;
        }
    }

    private record Use(int image, Way way) {}

    /** Takes the steps' ascending names, and what they read by such names. */
    private Wiring(List<K> kinds, int[] names, int[][] read, Way[][] ways, boolean[] stored) {
        this.kinds = kinds;
        this.ways = ways;
        this.stored = stored;
        sources = new int[names.length][];
        Map<Use, Integer> numbers = new HashMap<>();
        for (int step = 0; step < names.length; step++) {
            sources[step] = new int[read[step].length];
            for (int i = 0; i < read[step].length; i++) {
                int source = Arrays.binarySearch(names, 0, step, read[step][i]);
                sources[step][i] = source >= 0
                        ? ~source
                        : numbers.computeIfAbsent(
                                new Use(names.length == 1 ? i : read[step][i], ways[step][i]), use -> numbers.size());
            }
        }
        inputs = numbers.size();
        for (int[] own : sources) {
            Arrays.setAll(own, i -> own[i] < 0 ? inputs + ~own[i] : own[i]);
        }
        hash = 31 * (31 * kinds.hashCode() + Arrays.deepHashCode(sources)) + Arrays.hashCode(stored);
    }

    /** Takes nodes in the order of their ids, and says of each whether anything else needs its result. */
    public static <K> Wiring<K> of(
            List<KernelNode> nodes, Function<KernelNode, K> kindOf, Predicate<KernelNode> isOutput) {
        // Equal kinds become one object, so that comparing parts is quick.
        Map<K, K> distinct = new HashMap<>();
        List<K> kinds = new ArrayList<>(nodes.size());
        int[] ids = new int[nodes.size()];
        int[][] read = new int[ids.length][];
        Way[][] ways = new Way[ids.length][];
        boolean[] stored = new boolean[ids.length];
        for (int step = 0; step < ids.length; step++) {
            KernelNode node = nodes.get(step);
            kinds.add(distinct.computeIfAbsent(kindOf.apply(node), kind -> kind));
            ids[step] = node.id();
            read[step] = new int[node.inputs().size()];
            Arrays.setAll(read[step], i -> node.inputs().get(i).id());
            ways[step] = new Way[read[step].length];
            Arrays.setAll(ways[step], i -> Way.of(node, i));
            stored[step] = isOutput.test(node);
        }
        return new Wiring<>(List.copyOf(kinds), ids, read, ways, stored);
    }

    /** Returns some of the steps, given in ascending order, as a group that stores what the others read. */
    Wiring<K> part(List<Integer> steps) {
        List<K> ownKinds = new ArrayList<>(steps.size());
        int[] values = new int[steps.size()];
        Arrays.setAll(values, i -> valueOf(steps.get(i)));
        int[][] read = new int[values.length][];
        Way[][] ownWays = new Way[values.length][];
        boolean[] leaves = new boolean[values.length];
        for (int i = 0; i < values.length; i++) {
            int step = steps.get(i);
            ownKinds.add(kinds.get(step));
            read[i] = sources[step];
            ownWays[i] = ways[step];
            leaves[i] = stored[step];
            List<Integer> later = readers(values[i]);
            for (int next = 0; !leaves[i] && next < later.size(); next++) {
                leaves[i] = Arrays.binarySearch(values, valueOf(later.get(next))) < 0;
            }
        }
        return new Wiring<>(List.copyOf(ownKinds), values, read, ownWays, leaves);
    }

    public int inputs() {
        return inputs;
    }

    /** Returns the number of steps. Each comes after those that it reads. */
    public int steps() {
        return sources.length;
    }

    public K kind(int step) {
        return kinds.get(step);
    }

    public List<K> kinds() {
        return kinds;
    }

    public int parameters(int step) {
        return sources[step].length;
    }

    /** Returns the value that a step reads. */
    public int source(int step, int parameter) {
        return sources[step][parameter];
    }

    Access access(int step, int parameter) {
        return ways[step][parameter].access;
    }

    public boolean isInput(int value) {
        return value < inputs;
    }

    public int stepOf(int value) {
        return value - inputs;
    }

    public int valueOf(int step) {
        return inputs + step;
    }

    /** Returns the steps that read a value, in order, and each once. */
    public List<Integer> readers(int value) {
        List<List<Integer>> known = readers;
        if (known == null) {
            known = findReaders();
            readers = known;
        }
        return known.get(value);
    }

    private List<List<Integer>> findReaders() {
        List<List<Integer>> found = new ArrayList<>();
        for (int value = 0; value < inputs + steps(); value++) {
            found.add(new ArrayList<>(2));
        }
        for (int step = 0; step < steps(); step++) {
            for (int source : sources[step]) {
                List<Integer> own = found.get(source);
                if (own.isEmpty() || own.get(own.size() - 1) != step) {
                    own.add(step);
                }
            }
        }
        found.replaceAll(List::copyOf);
        return found;
    }

    /** Returns the steps whose results are stored, in order. Other steps may read them too. */
    public List<Integer> outputs() {
        return IntStream.range(0, steps()).filter(this::isOutput).boxed().toList();
    }

    public boolean isOutput(int step) {
        return stored[step];
    }

    /**
     * Returns the number, from 0, of the steps that count their pixels from one corner. Those are joined by windows, or
     * share an input that they do not sample.
     */
    int grid(int step) {
        return gridNumbers()[step];
    }

    public int grids() {
        int last = 0;
        for (int grid : gridNumbers()) {
            last = Math.max(last, grid);
        }
        return last + 1;
    }

    private int[] gridNumbers() {
        int[] known = grids;
        if (known == null) {
            known = findGrids();
            grids = known;
        }
        return known;
    }

    private int[] findGrids() {
        DisjointSets joined = new DisjointSets(inputs + steps());
        for (int step = 0; step < steps(); step++) {
            for (int i = 0; i < parameters(step); i++) {
                Access access = access(step, i);
                if (access == Access.WINDOW || (access == Access.HALVED && isInput(source(step, i)))) {
                    joined.join(source(step, i), valueOf(step));
                }
            }
        }
        Map<Integer, Integer> numbers = new HashMap<>();
        int[] found = new int[steps()];
        Arrays.setAll(found, step -> numbers.computeIfAbsent(joined.setOf(valueOf(step)), set -> numbers.size()));
        return found;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Wiring<?> that
                        && hash == that.hash
                        && Arrays.deepEquals(sources, that.sources)
                        && Arrays.equals(stored, that.stored)
                        && Arrays.deepEquals(ways, that.ways)
                        && kinds.equals(that.kinds));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return inputs + " inputs, sources " + Arrays.deepToString(sources) + ", outputs " + outputs();
    }
}
