/** Filters and measurements on Apache Spark: {@link filtersmith.spark.SparkImages} for many files, {@link filtersmith.spark.SparkRaster} for a large one. */
@NullMarked
package filtersmith.spark;

import org.jspecify.annotations.NullMarked;
