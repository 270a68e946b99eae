/** Times the cpu back end beside BoofCV and OpenCV with JMH. {@link CpuBenchmark} is the entry. */
@NullMarked
package filtersmith.benchmarks.cpu;

import org.jspecify.annotations.NullMarked;
