package filtersmith.internal.cuda.emit;

import filtersmith.internal.cuda.schedule.Task;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints what a kernel needs to have one body for the interior, and another that reads through the border. */
final class EdgeReads {
    /** The numbers of the scheduled stage's inputs whose windows may cross an edge. */
    private final List<Integer> windows;

    EdgeReads(Task task) {
        int first = task.firstInputOf(task.scheduled());
        windows = IntStream.range(0, task.main().inputs().size())
                .filter(i -> task.main().inputs().get(i).hasNeighbours())
                .mapToObj(i -> first + i)
                .toList();
    }

    /** Tells whether any read can need the border. */
    boolean exist() {
        return !windows.isEmpty();
    }

    /** Returns the condition that no window needs the border at a place, which is a column and a row in C++. */
    String needNoBorder(String place) {
        return windows.stream()
                .map(i -> "fs::needsNoBorder(a.in" + i + ", " + Glue.mask(i) + ", " + place + ")")
                .collect(Collectors.joining(" && "));
    }

    /** Returns an input's cells where that condition holds. */
    static String inside(int input) {
        return Glue.inMemory("InsideCells", input);
    }

    /** Returns an input's cells elsewhere. Reading by a call compiles faster than the border's code at each read. */
    String atEdge(int input, boolean byCall) {
        return windows.contains(input) ? Glue.inMemory("EdgeCells", input, byCall) : inside(input);
    }
}
