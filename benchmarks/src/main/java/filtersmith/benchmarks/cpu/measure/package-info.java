/** Times measurements, edges and objects on the CPU, beside OpenCV and plain Java. */
@NullMarked
package filtersmith.benchmarks.cpu.measure;

import org.jspecify.annotations.NullMarked;
