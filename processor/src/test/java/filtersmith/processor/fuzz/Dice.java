package filtersmith.processor.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The seeded choices of one random kernel. */
final class Dice {
    /** Names that C++, CUDA or the generated code have a use for. */
    private static final String AWKWARD_NAMES = "auto template signed or not union inline fs jint jlong faults In"
            + " threadIdx NULL NAN FS_UNROLL __device__ row i count results pixels earlier channel Tables java List"
            + " loop choice value min größe π $ $1 _x x__y";

    private final Random random;
    private final List<String> awkwardNames = new ArrayList<>(List.of(AWKWARD_NAMES.split(" ", -1)));
    private int names;

    Dice(long seed) {
        // Neighbouring seeds would start alike.
        this.random = new Random(seed * 0x9e3779b97f4a7c15L);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int cases) {
        return below(cases) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Picks one of some words. */
    String word(String choices) {
        return pick(List.of(choices.split(" ", -1)));
    }

    /** Returns a name that the kernel has not used yet. */
    String name(String stem) {
        return oneIn(6) && !awkwardNames.isEmpty() ? awkwardNames.remove(below(awkwardNames.size())) : stem + ++names;
    }
}
