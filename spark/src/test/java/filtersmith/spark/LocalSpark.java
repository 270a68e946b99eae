package filtersmith.spark;

import org.apache.spark.sql.SparkSession;

/** The one session of all tests. */
final class LocalSpark {
    /** A task gets two attempts. Kryo takes less than Java's serialization does, so it is the stricter test. */
    static final SparkSession SPARK = SparkSession.builder()
            .master("local[2,2]")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .config("spark.sql.codegen.wholeStage", "false")
            .config("spark.hadoop.fs.remote.impl", RemoteFiles.class.getName())
            .getOrCreate();

    private LocalSpark() {}
}
