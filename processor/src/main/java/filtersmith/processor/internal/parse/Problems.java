package filtersmith.processor.internal.parse;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.tools.Diagnostic;

/** The errors of one filter class. A helper that is translated twice reports each of its errors once. */
public final class Problems {
    private record Problem(Tag tag, Tree place, String message) {}

    private final Trees trees;
    private final CompilationUnitTree unit;
    private final Set<Problem> found;
    private final UnaryOperator<Problem> placing;

    Problems(Trees trees, CompilationUnitTree unit) {
        this(trees, unit, new LinkedHashSet<>(), UnaryOperator.identity());
    }

    private Problems(Trees trees, CompilationUnitTree unit, Set<Problem> found, UnaryOperator<Problem> placing) {
        this.trees = trees;
        this.unit = unit;
        this.found = found;
        this.placing = placing;
    }

    /** Returns a view for a library's file, whose problems show where the library is used. */
    Problems within(Function<Tree, String> position, Supplier<Tree> use) {
        return new Problems(
                trees,
                unit,
                found,
                each -> new Problem(each.tag, use.get(), "In " + position.apply(each.place) + ": " + each.message));
    }

    void add(Tag tag, Tree place, String message) {
        found.add(placing.apply(new Problem(tag, place, message)));
    }

    /** Records a problem, and returns the exception that abandons the source around it. */
    Rejected reject(Tag tag, Tree place, String message) {
        add(tag, place, message);
        return new Rejected();
    }

    /** Returns nothing if the work was abandoned. */
    static <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Rejected recorded) {
            return Optional.empty();
        }
    }

    /** Reads every item, so that all their problems show, and only then gives up if there were any. */
    static <T, R> List<R> each(List<? extends T> items, Function<T, R> read) {
        List<R> results = new ArrayList<>();
        for (T item : items) {
            attempt(() -> read.apply(item)).ifPresent(results::add);
        }
        if (results.size() < items.size()) {
            throw new Rejected();
        }
        return results;
    }

    boolean isEmpty() {
        return found.isEmpty();
    }

    /** Returns whether a name is missing that another processor may yet generate. */
    public boolean hasUnresolvedName() {
        return found.stream().anyMatch(problem -> problem.tag() == Tag.UNRESOLVED);
    }

    /** Hands the errors to javac, in the order of the source. */
    public void report() {
        found.stream()
                .sorted(Comparator.comparingLong(
                        problem -> trees.getSourcePositions().getStartPosition(unit, problem.place())))
                .forEach(problem -> trees.printMessage(
                        Diagnostic.Kind.ERROR, problem.tag().on(problem.message()), problem.place(), unit));
    }
}
