package filtersmith.benchmarks.cpu;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What JMH times: one library on one workload. Its pixels are checked afterwards. */
@State(Scope.Benchmark)
public class Trial {
    @Param("0")
    int workloadIndex;

    @Param("OURS")
    String libraryName = "";

    @Param("1")
    int threads;

    private @Nullable Contender contender;

    @Setup
    public void prepare() {
        Answer answer = Answer.to(workloadIndex);
        contender = Library.valueOf(libraryName).prepare(answer.workload(), answer.samples(), threads);
    }

    @Benchmark
    public void filter() {
        requireNonNull(contender).filter();
    }

    @TearDown
    public void check() {
        try (Contender done = requireNonNull(contender)) {
            Answer.to(workloadIndex).check(Library.valueOf(libraryName), done.result());
        }
    }
}
